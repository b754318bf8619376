"""Big Fat Burger as a terminal, a notebook, a program and a learning agent see it."""
