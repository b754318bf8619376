"""Burger Dice, by Matthew Gravelyn."""
