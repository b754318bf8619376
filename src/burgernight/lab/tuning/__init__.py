"""`deck tune`: the report's remedies are tried on a deck, within a budget, and the result is checked afresh."""
