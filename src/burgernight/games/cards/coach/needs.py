"""Who needs which Ingredient for which Order. Every sentence of advice rests on these facts."""

from burgernight.core.bitsets import listed
from burgernight.games.cards.bots.appraisal import prospect
from burgernight.games.cards.rules.tabletop import NONE, Tabletop


def name(table: Tabletop, space: int) -> str:
    return table.deck.cards[table.orders[space]].order


def value(table: Tabletop, space: int) -> int:
    return table.deck.values[table.orders[space]]


def rivals(table: Tabletop) -> list[int]:
    """In the order of play."""
    later = [(table.seat + step) % table.seats for step in range(1, table.seats)]
    return [seat for seat in later if not table.has_resigned(seat)]


def missing(table: Tabletop, space: int) -> list[int]:
    """The kind of each Ingredient that the active player lacks for this Order."""
    held = table.ingredients[table.seat]
    return [kind for kind, needed in enumerate(table.still_needs(space)) for _ in range(needed - held[kind])]


def wanting(table: Tabletop, seat: int, kind: int, spaces: list[int], fewer: int = 0) -> int:
    """The most promising of these Orders for which the seat lacks this kind, or would with so many fewer. Or NONE."""
    held = table.ingredients[seat]
    short = [space for space in spaces if table.still_needs(space)[kind] > held[kind] - fewer]
    return max(short, key=lambda space: prospect(table, space, held), default=NONE)


def own_wanting(table: Tabletop, seat: int, kind: int, fewer: int = 0) -> int:
    """The same, of the Orders that the seat has reserved."""
    return wanting(table, seat, kind, table.reserved_by(seat), fewer)


def piles_with(table: Tabletop, kind: int) -> list[int]:
    return [pile for pile in listed(table.stocked) if table.top_kind(pile) == kind]
