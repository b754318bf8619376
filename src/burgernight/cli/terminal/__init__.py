"""Playing and stepping through games in a terminal. Nothing here knows which game it has."""
