"""The default tips and Tokens, until printing reads a table's own from house_rules.py."""

from typing import Final

from burgernight.games.cards.rules.house_rules import DEFAULT_RULES

TIPS: Final = [tip.name for tip in DEFAULT_RULES.tips]
TOKENS: Final = DEFAULT_RULES.tokens
