"""The things on the table that advice can point at."""

from burgernight.core.shapes import Mark
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules.mat import space_text
from burgernight.games.cards.rules.pieces import slug
from burgernight.games.cards.rules.tabletop import Tabletop


def order(space: int) -> Mark:
    return {"of": "order", "id": space_text(space)}


def pile(number: int) -> Mark:
    return {"of": "pile", "id": str(number + 1)}


def player(seat: int) -> Mark:
    return {"of": "player", "seat": seat}


def ingredient(table: Tabletop, seat: int, kind: int) -> Mark:
    return {"of": "ingredient", "id": table.deck.kinds[kind], "seat": seat}


def of_special(table: Tabletop, special: int) -> Mark:
    return {"of": "special", "id": slug(table.deck.specials[special].name)}


def of_move(table: Tabletop, action: int) -> list[Mark]:
    verb, target = a.verb_and_target(action)
    if verb in a.ON_A_SPACE:
        return [order(target)]
    if verb in a.ON_A_PILE:
        return [pile(target)]
    if verb == a.PLAY:
        return [of_special(table, target)]
    if verb == a.REPLACE:
        return [order(table.serving)]
    if verb in a.ON_A_SEAT_AND_KIND:
        seat, kind = a.seat_and_kind(target)
        return [ingredient(table, table.seat if verb == a.GIVE else seat, kind), player(seat)]
    return [{"of": "specials"}] if verb == a.DRAW_SPECIAL else []
