"""The images that come with a deck's sheet: finding their bytes, and shrinking them."""
