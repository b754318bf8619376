"""The bots of Burger Dice."""
