"""`burgernight site`: the app as a folder of static files."""
