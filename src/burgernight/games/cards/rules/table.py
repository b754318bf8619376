"""The old home of TOKENS, until its last user imports it from constants.py."""

from burgernight.games.cards.rules.constants import TOKENS as TOKENS
