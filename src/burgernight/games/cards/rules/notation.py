"""Big Fat Burger moves as text. A space is "track.row", and piles and cards count from 1."""

from functools import lru_cache
from typing import Final

from burgernight.games.cards.deck.contents import MAX_KINDS, NO_TRACK, Deck, slug
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import tabletop as t
from burgernight.games.cards.rules.tabletop import Tabletop

TASK_NAMES: Final = {
    t.MAIN: "main",
    t.SERVE: "serve",
    t.DRAW_ONE: "draw",
    t.LAY: "lay",
    t.REFILL: "refill",
    t.CHOOSE_TIP: "tip",
    t.GIVE_AWAY: "give",
    t.PICK_DISH: "pick_dish",
    t.STAND_IN: "stand_in",
    t.PICK_TO_STEAL: "steal",
    t.PICK_TO_DISCARD: "discard",
    t.PICK_TO_HURRY: "hurry",
    t.PICK_FIRST_ORDER: "first_order",
    t.PICK_SECOND_ORDER: "second_order",
    t.PICK_OWN_TOKEN: "own_token",
    t.PICK_OTHER_TOKEN: "other_token",
}
_SPACE_TEXTS: Final = [f"{space // a.ROWS + 1}.{space % a.ROWS + 1}" for space in range(a.SPACES)]
_SPACE_VERBS: Final = ["reserve", "fulfil", "move", "pick"]
_PLAIN_ACTIONS: Final = ["draw special", "end", "tip dollar", "tip ingredients"]


def space_text(space: int) -> str:
    return _SPACE_TEXTS[space]


def action_text(deck: Deck, action: int) -> str:
    """Empty for a number that means nothing with this deck."""
    return _action_texts(deck)[action]


@lru_cache(maxsize=64)
def _action_texts(deck: Deck) -> list[str]:
    return [_spell(deck, action) for action in range(a.ACTION_COUNT)]


def _spell(deck: Deck, action: int) -> str:
    if action < a.DRAW_FROM:
        return f"{_SPACE_VERBS[action // a.SPACES]} {space_text(action % a.SPACES)}"
    if action < a.LAY_FROM:
        return f"draw {action - a.DRAW_FROM + 1}"
    if action < a.DRAW_SPECIAL:
        return f"lay {action - a.LAY_FROM + 1}"
    if action < a.PLAY:
        return _PLAIN_ACTIONS[action - a.DRAW_SPECIAL]
    if action < a.REPLACE:
        special = action - a.PLAY
        return f"play {slug(deck.specials[special].name)}" if special < len(deck.specials) else ""
    kind = (action - a.REPLACE) % MAX_KINDS
    if kind >= len(deck.kinds):
        return ""
    name = slug(deck.kinds[kind])
    if action < a.PICK_INGREDIENT:
        return f"replace {name}"
    if action < a.GIVE:
        return f"pick {name} from {(action - a.PICK_INGREDIENT) // MAX_KINDS}"
    return f"give {name} to {(action - a.GIVE) // MAX_KINDS}"


def outcome_text(table: Tabletop, outcome: int) -> str:
    deck = table.deck
    if table.task == t.DEAL_SPECIAL:
        return f"special {slug(deck.specials[outcome].name)}"
    if table.task == t.DEAL_ORDER or table.task == t.TURN_OVER:
        return f"order {outcome + 1}"
    track = deck.face_track[outcome]
    return f"card {slug(deck.kinds[deck.face_kind[outcome]])}" + ("" if track == NO_TRACK else f" track {track}")
