"""The slips that people make at Big Fat Burger, as departures from the rules of thumb.

The rules of thumb still say what kind of move is due, so a careless player serves what is ready and uses both actions.
"""

from typing import Final

from burgernight.core.bitsets import size
from burgernight.core.rng import Rng
from burgernight.games.cards.bots.tactics import score_of, sensible_action
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import effects
from burgernight.games.cards.rules.house_rules import ACTIONS_A_TURN
from burgernight.games.cards.rules.tabletop import FULFILLING, NONE, Tabletop

# Specials that even a careless player remembers, if only to aim them badly.
_HARD_TO_MISS: Final = (effects.Bonus, effects.Hurry, effects.SwapOrders)


def careless_action(table: Tabletop, hand: list[int], legal: list[int], rng: Rng) -> int:
    best = sensible_action(table, hand, legal)
    verb, target = a.verb_and_target(best)
    if verb == a.PLAY and _is_easy_to_forget(table, hand, target):
        return careless_action(table, hand, [action for action in legal if action != best], rng)
    if verb == a.TIP_INGREDIENTS:
        # Money in hand looks better than cards.
        return a.TIP_DOLLAR
    if verb == a.DRAW_FROM and (tempting := _temptations(table, legal)):
        return rng.pick(tempting)
    return a.action_of(verb, rng.pick(_seem_as_good(table, hand, verb, target, _targets(legal, verb)) or [target]))


def childlike_action(table: Tabletop, hand: list[int], legal: list[int], rng: Rng) -> int:
    """Careless, and takes whichever top card it fancies."""
    action = careless_action(table, hand, legal, rng)
    if a.verb_and_target(action)[0] == a.DRAW_FROM:
        return a.action_of(a.DRAW_FROM, rng.pick(_targets(legal, a.DRAW_FROM)))
    return action


def _targets(legal: list[int], wanted: int) -> list[int]:
    return [target for verb, target in map(a.verb_and_target, legal) if verb == wanted]


def _effect(table: Tabletop, special: int) -> effects.Effect:
    return effects.EFFECTS[table.deck.specials[special].effect]


def _is_easy_to_forget(table: Tabletop, hand: list[int], special: int) -> bool:
    """Not one of a pair, nor one that a dish begun or a third action just gained is waiting for."""
    under_way = table.serving != NONE or (size(table.actions_taken) == ACTIONS_A_TURN and table.actions_left > 0)
    return not under_way and hand[special] == 1 and not isinstance(_effect(table, special), _HARD_TO_MISS)


def _temptations(table: Tabletop, legal: list[int]) -> list[int]:
    """To play a Special, or to spend an action on a new one, before seeing what the piles bring."""
    has_room = table.ingredient_count(table.seat) + 2 < table.rules.hand_limit
    harmless = (effects.Discard, effects.Draw, effects.Steal) if has_room else effects.Discard
    early = [
        a.action_of(a.PLAY, each) for each in _targets(legal, a.PLAY) if isinstance(_effect(table, each), harmless)
    ]
    return [*early, a.DRAW_SPECIAL] if a.DRAW_SPECIAL in legal else early


def _seem_as_good(table: Tabletop, hand: list[int], verb: int, best: int, targets: list[int]) -> list[int]:
    """The targets that a careless player might choose. With none, it does as the rules of thumb say."""
    if verb == a.RESERVE:
        can_serve_it = table.lacking(table.seat, best) == 0 and table.may_take(FULFILLING)
        return [] if can_serve_it or not table.must_reserve else _richest_and_cheapest(table, targets)
    if verb == a.DRAW_FROM:
        # However near the end that pile brings the game.
        return _for_one_order(table, {pile: table.top_kind(pile) for pile in targets})
    if verb == a.LAY_FROM:
        return targets
    if verb == a.MOVE_DOWN:
        # Anyone else's customer will do, whoever that helps.
        return [space for space in targets if table.owners[space] != table.seat]
    if verb == a.PICK_ORDER and not isinstance(table.step, effects.PickDish):
        return [space for space in targets if score_of(table, hand, verb, space) > 0]
    if verb == a.PICK_INGREDIENT:
        cards = {target: a.seat_and_kind(target) for target in targets}
        kinds = {target: kind for target, (seat, kind) in cards.items() if not table.has_resigned(seat)}
        return _for_one_order(table, kinds) if isinstance(table.step, effects.PickToSteal) else list(kinds)
    if verb == a.GIVE:
        # The receiver may be waiting for just that card.
        return [target for target in targets if _can_spare(table, a.seat_and_kind(target)[1])]
    return []


def _price(table: Tabletop, space: int) -> int:
    return table.deck.cards[table.orders[space]].value


def _richest_and_cheapest(table: Tabletop, spaces: list[int]) -> list[int]:
    """Greed and timidity both look at the price, and not at the cards in hand or the tip."""
    by_price = sorted(spaces, key=lambda space: _price(table, space))
    return [by_price[0], by_price[-1]]


def _for_one_order(table: Tabletop, kinds: dict[int, int]) -> list[int]:
    """Tunnel vision: the targets whose kind the player's richest Order lacks, though another may be nearly ready."""
    held = table.ingredients[table.seat]
    for space in sorted(table.reserved_by(table.seat), key=lambda space: -_price(table, space)):
        if useful := [target for target, kind in kinds.items() if table.still_needs(space)[kind] > held[kind]]:
            return useful
    return list(kinds)


def _can_spare(table: Tabletop, kind: int) -> bool:
    held = table.ingredients[table.seat][kind]
    return all(table.still_needs(space)[kind] < held for space in table.reserved_by(table.seat))
