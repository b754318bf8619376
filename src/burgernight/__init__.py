"""Burger Night: Burger Dice and Big Fat Burger."""

__version__ = "0.1.0"
