"""Decks as spreadsheets. docs/decks.md describes the format."""

from burgernight.games.cards.deck.sheets.identity import fingerprint
from burgernight.games.cards.deck.sheets.reading import check_sheet, read_sheet
from burgernight.games.cards.deck.sheets.writing import write_csv, write_xlsx

__all__ = ["check_sheet", "fingerprint", "read_sheet", "write_csv", "write_xlsx"]
