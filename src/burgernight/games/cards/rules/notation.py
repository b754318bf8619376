"""Big Fat Burger actions as text. A space is "track.row", and piles count from 1."""

from functools import lru_cache
from typing import Final

from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules.mat import space_text
from burgernight.games.cards.rules.pieces import Deck, slug

_WORDS: Final = {
    a.RESERVE: "reserve",
    a.FULFIL: "fulfil",
    a.MOVE_DOWN: "move",
    a.PICK_ORDER: "pick",
    a.DRAW_FROM: "draw",
    a.LAY_FROM: "lay",
    a.DRAW_SPECIAL: "draw special",
    a.END_TURN: "end",
    a.TIP_DOLLAR: "tip dollar",
    a.TIP_INGREDIENTS: "tip ingredients",
    a.PLAY: "play",
    a.REPLACE: "replace",
    a.PICK_INGREDIENT: "pick",
    a.GIVE: "give",
}


def action_text(deck: Deck, action: int) -> str:
    """Empty for a number that means nothing with this deck."""
    return _action_texts(deck)[action]


@lru_cache(maxsize=64)
def _action_texts(deck: Deck) -> list[str]:
    return [_spell(deck, action) for action in range(a.ACTION_COUNT)]


def _spell(deck: Deck, action: int) -> str:
    verb, target = a.verb_and_target(action)
    word = _WORDS[verb]
    if verb in a.ON_NOTHING:
        return word
    if verb in a.ON_A_SPACE:
        return f"{word} {space_text(target)}"
    if verb in a.ON_A_PILE:
        return f"{word} {target + 1}"
    if verb == a.PLAY:
        return f"{word} {slug(deck.specials[target].name)}" if target < len(deck.specials) else ""
    if verb == a.REPLACE:
        return f"{word} {slug(deck.kinds[target])}" if target < len(deck.kinds) else ""
    seat, kind = a.seat_and_kind(target)
    if kind >= len(deck.kinds):
        return ""
    return f"{word} {slug(deck.kinds[kind])} {'to' if verb == a.GIVE else 'from'} {seat}"
