"""The bots of Big Fat Burger."""
