"""Each player's chance of winning, estimated at the start of a turn. scripts/fit_forecast.py finds the weights."""

import math
from typing import Final

from burgernight.core.bitsets import listed
from burgernight.core.state import win_shares
from burgernight.games.cards.bots.appraisal import outlook
from burgernight.games.cards.rules.effects import EFFECTS
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.tabletop import Tabletop

# Dollars still to come for each unit of `assets`.
WEIGHTS: Final = [0.66, 0.1, -0.05, 0.34, 0.61, -0.49, -0.03, -0.93]
# The same for each 1 of a Special's amount. An effect counts for nothing until it has been fitted.
EFFECT_WEIGHTS: Final = {
    "substitute": 3.13,
    "third-action": 1.42,
    "draw": 1.52,
    "steal": 2.47,
    "hurry": 0.14,
    "swap-orders": 0.34,
    "swap-tokens": 0.65,
    "discard": 0.37,
    "bonus": 1.02,
}
# How far chance can still move a total: this much of a mean Order's value, times the root of the turns left.
SPREAD: Final = 0.31
_CARDS_A_TURN: Final = 2.9


def turns_left(table: Tabletop, seat: int) -> float:
    this_round = 1.0 if seat >= table.seat else 0.0
    if table.last_round:
        return this_round
    # The piles shrink about evenly, until somebody wants the smallest gone.
    piles = table.piles
    cards = (piles[0] + piles[1] + piles[2] + 6 * min(piles[0], min(piles[1], piles[2]))) / 3
    return this_round + max(0.0, (cards / _CARDS_A_TURN + float(table.seat)) / float(table.seats) - 0.8)


def assets(position: Position, seat: int) -> list[float]:
    """What a player has that turns into dollars, given time: a number for each of WEIGHTS, then one for each effect."""
    table = position.table
    turns = turns_left(table, seat)
    soon, later = min(1.0, turns), min(1.0, max(0.0, turns - 1) / 2)
    worth = outlook(table, seat, table.ingredients[seat])
    lacking = 0
    for space in listed(table.claims[seat]):
        lacking += table.lacking(seat, space)
    kept: int = min(table.rules.hand_limit, table.ingredient_count(seat))
    found = [
        turns * table.deck.mean_value,
        soon * worth,
        later * worth,
        soon * kept,
        later * kept,
        soon * lacking,
        later * lacking,
        soon * table.free_tokens[seat],
    ]
    specials = dict.fromkeys(EFFECTS, 0.0)
    for special, copies in enumerate(position.hands[seat]):
        if copies:
            card = table.deck.specials[special]
            specials[card.effect] += (soon + later) / 2 * copies * card.amount
    return found + list(specials.values())


def forecast(position: Position) -> list[float]:
    table = position.table
    if position.over:
        return win_shares(position.winners(), table.seats)
    totals = [
        -math.inf if position.has_resigned(seat) else expected_total(position, seat) for seat in range(table.seats)
    ]
    spread = max(1.0, table.deck.mean_value) * SPREAD * math.sqrt(turns_left(table, table.seat))
    best = max(totals)
    if best == -math.inf:
        return [0.0] * table.seats
    odds = [math.exp((total - best) / spread) for total in totals]
    whole = math.fsum(odds)
    return [each / whole for each in odds]


def expected_total(position: Position, seat: int) -> float:
    total = float(position.table.dollars[seat])
    weights = WEIGHTS + [EFFECT_WEIGHTS.get(effect, 0.0) for effect in EFFECTS]
    for index, asset in enumerate(assets(position, seat)):
        total += weights[index] * asset
    return total
