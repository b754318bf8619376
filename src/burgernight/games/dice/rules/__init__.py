"""The rules of Burger Dice, and the state that they change."""
