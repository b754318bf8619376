"""Decks as spreadsheets. docs/decks.md describes the format."""

from burgernight.games.cards.deck.sheets.identity import fingerprint
from burgernight.games.cards.deck.sheets.reading import check_sheet, draft_deck, read_sheet
from burgernight.games.cards.deck.sheets.writing import DECK_SUFFIXES, save_deck, write_csv, write_xlsx, write_zip

__all__ = [
    "DECK_SUFFIXES",
    "check_sheet",
    "draft_deck",
    "fingerprint",
    "read_sheet",
    "save_deck",
    "write_csv",
    "write_xlsx",
    "write_zip",
]
