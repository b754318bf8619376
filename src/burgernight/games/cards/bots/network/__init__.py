"""The network that `level7` judges by. It needs NumPy, so it is imported late. lab/training trains it."""
