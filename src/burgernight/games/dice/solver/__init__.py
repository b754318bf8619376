"""The solution of Burger Dice. docs/solver.md gives the method. These modules load NumPy, so import them late."""
