"""`burgernight deck`: export, check, measure, tune and print a deck of Big Fat Burger."""

import typer

from burgernight.cli.deck.printing import print_deck
from burgernight.cli.deck.report import report
from burgernight.cli.deck.sheets import check, export
from burgernight.cli.deck.tune import tune

deck = typer.Typer(help="Export, check, measure, tune and print a deck of Big Fat Burger.", no_args_is_help=True)
deck.command()(export)
deck.command()(check)
deck.command()(report)
deck.command()(tune)
deck.command("print")(print_deck)
