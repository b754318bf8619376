"""Lets `python -m burgernight` stand for the `burgernight` command."""

from burgernight.cli import main

if __name__ == "__main__":
    main()
