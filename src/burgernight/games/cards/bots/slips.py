"""The slips that people make at Big Fat Burger, as departures from the rules of thumb."""

from burgernight.core.rng import Rng
from burgernight.games.cards.bots.tactics import score_of, sensible_action
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules.tabletop import Tabletop


def careless_action(table: Tabletop, hand: list[int], legal: list[int], rng: Rng) -> int:
    best = sensible_action(table, hand, legal)
    verb = a.verb_and_target(best)[0]
    alike = [action for action in legal if a.verb_and_target(action)[0] == verb]
    if verb == a.RESERVE and table.must_reserve:
        return max(alike, key=lambda action: table.deck.values[table.orders[action - verb]])
    if verb in (a.RESERVE, a.PLAY) and len(alike) < len(legal):
        return careless_action(table, hand, [action for action in legal if action not in alike], rng)
    if verb == a.MOVE_DOWN:
        return rng.pick([action for action in alike if table.owners[action - verb] != table.seat] or [best])
    if verb in (a.PICK_ORDER, a.PICK_INGREDIENT):
        return rng.pick([action for action in alike if score_of(table, hand, verb, action - verb) > 0] or [best])
    return rng.pick(alike) if verb in a.ON_A_PILE else best
