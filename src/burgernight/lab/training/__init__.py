"""Training the card bot's network by self-play. scripts/train_cards.py is the command."""
