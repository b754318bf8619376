"""The rules of Big Fat Burger, and the state that they change."""
