"""A deck: what it holds, the bundled one, and decks as spreadsheets."""
