"""Rules of thumb for Big Fat Burger: give every legal action a score, and take the best."""

from typing import Final

from burgernight.core.bitsets import EMPTY, has, listed, size
from burgernight.core.rng import Rng
from burgernight.games.cards.bots.appraisal import change_in_outlook, outlook, prospect, reward, tip_worth
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import effects, turn
from burgernight.games.cards.rules.mat import LAST_ROW, row_of
from burgernight.games.cards.rules.pieces import PILES
from burgernight.games.cards.rules.tabletop import FULFILLING, NONE, Tabletop

# The order of business in a turn. Scores within one level differ by less than the gap between levels.
_IMPROVE_DISH: Final = 8000.0
_SERVE: Final = 7000.0
_CLAIM_READY_DISH: Final = 6000.0
_DRAW: Final = 5000.0
_TRICK: Final = 4000.0
_RESERVE: Final = 3000.0
_USE_SAUCE: Final = 2500.0
_SPARE_ACTION: Final = 2000.0
_END: Final = 1000.0
_NEVER: Final = 0.0

# A customer comes only to an empty top space. This is what one is worth to whoever makes it, in dollars.
_ROOM_AT_THE_TOP: Final = 0.2
# What it is worth to bring the end nearer when ahead, or to put it off when behind.
_HASTE: Final = 0.3
# Ingredients are the better tip with room in hand for them, and for one more.
_ROOM_FOR_A_TIP: Final = 3
# What it is worth to keep a Special for later.
_STRONG_CARD: Final = 1.2
_WEAK_CARD: Final = 0.5


def easy_action(table: Tabletop, legal: list[int], rng: Rng) -> int:
    best, best_score = legal[0], -1e9
    for action in legal:
        score = _easy_score(table, action) + rng.below(100) / 100
        if score > best_score:
            best, best_score = action, score
    return best


def _easy_score(table: Tabletop, action: int) -> float:
    verb, target = a.verb_and_target(action)
    if verb == a.RESERVE:
        return _DRAW + 10 - table.lacking(table.seat, target) / 4 if table.must_reserve else _NEVER
    if verb == a.FULFIL:
        return _SERVE
    if verb == a.DRAW_FROM:
        kind = table.top_kind(target)
        held = table.ingredients[table.seat][kind]
        return _DRAW + int(any(table.still_needs(space)[kind] > held for space in table.reserved_by(table.seat)))
    if verb == a.DRAW_SPECIAL:
        return _SPARE_ACTION
    return _END - 0.3 if verb == a.PLAY else _END


def sensible_action(table: Tabletop, hand: list[int], legal: list[int]) -> int:
    best, best_score = legal[0], -1e9
    if len(legal) > 1:
        # A turn never ends with a draw to spare, so those moves need no score.
        drawing = turn.drawable(table) != EMPTY
        for action in legal:
            verb, target = a.verb_and_target(action)
            if drawing and verb == a.MOVE_DOWN:
                continue
            score = score_of(table, hand, verb, target)
            if score > best_score:
                best, best_score = action, score
    return best


def score_of(table: Tabletop, hand: list[int], verb: int, target: int) -> float:
    if verb == a.RESERVE:
        return _score_reserving(table, hand, target)
    if verb == a.FULFIL:
        return _SERVE + reward(table, target)
    if verb == a.MOVE_DOWN:
        return _END + _gain_from_moving(table, target)
    if verb == a.PICK_ORDER:
        return _gain_from_picking(table, target)
    if verb == a.DRAW_FROM:
        return _DRAW + _gain_from_pile(table, target)
    if verb == a.LAY_FROM:
        return _gain_from_emptying(table, target) - _worth_of_top(table, target)
    if verb == a.DRAW_SPECIAL:
        return _SPARE_ACTION
    if verb == a.END_TURN:
        return _END
    if verb == a.TIP_DOLLAR:
        return 1.0
    if verb == a.TIP_INGREDIENTS:
        room = table.rules.hand_limit - table.ingredient_count(table.seat)
        return 1.5 if room >= _ROOM_FOR_A_TIP and not table.last_round else 0.0
    if verb == a.PLAY:
        return _score_special(table, target)
    if verb == a.REPLACE:
        return float(table.still_needs(table.serving)[target] - table.ingredients[table.seat][target])
    seat, kind = a.seat_and_kind(target)
    if verb == a.PICK_INGREDIENT:
        return _gain_from_taking(table, seat, kind, isinstance(table.step, effects.PickToSteal))
    helps_them = change_in_outlook(table, seat, kind, 1) + 0.01 * table.dollars[seat]
    return change_in_outlook(table, table.seat, kind, -1) - _rivalry(table, seat) * helps_them


def _rivalry(table: Tabletop, seat: int) -> float:
    """How much another player's loss counts as this player's gain."""
    if (table.last_round and seat < table.seat) or table.has_resigned(seat):
        return 0.0
    return (1.5 if _leads(table, seat) else 1.0) / float(table.seats - size(table.resigned))


def _leads(table: Tabletop, seat: int) -> bool:
    dollars = table.dollars
    if not table.resigned:
        return dollars[seat] == max(dollars)
    return all(dollars[seat] >= dollars[other] for other in range(table.seats) if not table.has_resigned(other))


def _score_reserving(table: Tabletop, hand: list[int], space: int) -> float:
    held = table.ingredients[table.seat]
    mine = table.reserved_by(table.seat)
    lacking = table.lacking(table.seat, space)
    if table.may_take(FULFILLING):
        if lacking == 0:
            return _CLAIM_READY_DISH + reward(table, space)
        if lacking <= effects.stand_ins(table.deck, hand) and not any(
            table.lacking(table.seat, own) <= lacking for own in mine
        ):
            return _RESERVE + 100 + reward(table, space) - lacking
    worth = prospect(table, space, held)
    if mine:
        worth = (worth + prospect(table, space, held, mine[0])) / 2
    if row_of(space) >= 3:
        worth -= 0.4 * lacking
    return _RESERVE + worth if table.must_reserve or (not mine and lacking <= 1) else _NEVER


def _gain_from_pile(table: Tabletop, pile: int) -> float:
    return _worth_of_top(table, pile) + _gain_from_emptying(table, pile)


def _worth_of_top(table: Tabletop, pile: int) -> float:
    kind = table.top_kind(pile)
    return change_in_outlook(table, table.seat, kind, 1) - 0.05 * table.ingredients[table.seat][kind]


def _gain_from_emptying(table: Tabletop, pile: int) -> float:
    if table.piles[pile] > 2 or table.last_round:
        return 0.0
    return _HASTE if _leads(table, table.seat) else -_HASTE


def _gain_from_moving(table: Tabletop, space: int) -> float:
    owner, row = table.owners[space], row_of(space)
    room = _ROOM_AT_THE_TOP if row == 0 and not table.last_round else 0.0
    if owner == NONE:
        return room - 0.05 * prospect(table, space, table.ingredients[table.seat])
    if row == LAST_ROW:
        loss = table.rules.fine + prospect(table, space, table.ingredients[owner])
    else:
        risk = 0.25 * (row + 1) * min(2, table.lacking(owner, space))
        loss = tip_worth(table, row) - tip_worth(table, row + 1) + risk
    if owner == table.seat:
        return room - loss
    return room if table.has_resigned(owner) else room + loss * max(0.1, _rivalry(table, owner))


def _gain_from_hurrying(table: Tabletop, space: int) -> float:
    """Unlike the passing of time, this comes before the player's own serving and drawing."""
    gain, row = _gain_from_moving(table, space), row_of(space)
    if row == 0 and not table.claims[table.seat] and not table.unclaimed() and turn.drawable(table):
        return gain + 1
    ready = has(turn.servable(table), space)
    if ready and not table.last_round and row < LAST_ROW and _more_specials_below(table, row):
        return gain + 1
    return gain


def _more_specials_below(table: Tabletop, row: int) -> bool:
    tips = table.rules.tips
    return tips[row + 1].specials > max(1, tips[row].specials)


def _gain_from_taking(table: Tabletop, victim: int, kind: int, keep: bool) -> float:
    harm = -_rivalry(table, victim) * change_in_outlook(table, victim, kind, -1)
    return harm + change_in_outlook(table, table.seat, kind, 1) if keep else harm


def _gain_from_swapping_orders(table: Tabletop, first: int, second: int) -> float:
    gain = 0.0
    for source, target in ((first, second), (second, first)):
        owner = table.owners[source]
        if owner != NONE:
            ready = table.lacking(owner, source) == 0
            change = tip_worth(table, row_of(target)) - tip_worth(table, row_of(source))
            if not ready:
                change = change / 2 + 0.3 * (row_of(source) - row_of(target))
            gain += change if owner == table.seat else -change * _rivalry(table, owner)
    return gain


def _gain_from_swapping_tokens(table: Tabletop, own: int, theirs: int) -> float:
    other = table.owners[theirs]
    mine, their_cards = table.ingredients[table.seat], table.ingredients[other]
    harm = prospect(table, theirs, their_cards) - prospect(table, own, their_cards)
    before = outlook(table, table.seat, mine)
    swapped = table.copy()
    swapped.put(own, swapped.lift(own), other)
    swapped.put(theirs, swapped.lift(theirs), table.seat)
    return outlook(swapped, table.seat, mine) - before + _rivalry(table, other) * harm


def _best_swap_of_order(table: Tabletop, first: int) -> float:
    return max(_gain_from_swapping_orders(table, first, other) for other in table.occupied() if other != first)


def _best_swap_of_token(table: Tabletop, own: int) -> float:
    return max(_gain_from_swapping_tokens(table, own, space) for space in listed(table.others_claims()))


def _gain_from_picking(table: Tabletop, space: int) -> float:
    step = table.step
    if isinstance(step, effects.PickDish):
        return reward(table, space) - 1.5 * table.lacking(table.seat, space)
    if isinstance(step, effects.PickToHurry):
        return _gain_from_hurrying(table, space)
    if isinstance(step, effects.PickFirstOrder):
        return _best_swap_of_order(table, space)
    if isinstance(step, effects.PickSecondOrder):
        return _gain_from_swapping_orders(table, step.first, space)
    if isinstance(step, effects.PickOwnToken):
        return _best_swap_of_token(table, space)
    if isinstance(step, effects.PickOtherToken):
        return _gain_from_swapping_tokens(table, step.first, space)
    return 0.0


def _score_special(table: Tabletop, special: int) -> float:
    """An effect with no rule of thumb of its own is played whenever it is offered."""
    card = table.deck.specials[special]
    effect = effects.EFFECTS[card.effect]
    if isinstance(effect, effects.Bonus):
        return _IMPROVE_DISH if _has_a_ready_dish(table) else _USE_SAUCE + 1
    if isinstance(effect, effects.Substitute):
        return _NEVER if _has_a_ready_dish(table) else _USE_SAUCE
    if isinstance(effect, effects.ThirdAction):
        return _NEVER if table.last_round and has(table.actions_taken, FULFILLING) else _SPARE_ACTION
    if isinstance(effect, effects.Draw):
        gain = max(_gain_from_pile(table, pile) for pile in range(PILES) if table.piles[pile])
        return _if_worth_it(table, gain, _STRONG_CARD, _TRICK)
    if isinstance(effect, effects.Steal):
        return _if_worth_it(table, _best_taking(table, keep=True), _STRONG_CARD, _TRICK)
    if isinstance(effect, effects.Discard):
        return _if_worth_it(table, _best_taking(table, keep=False), _WEAK_CARD, _TRICK)
    if isinstance(effect, effects.Hurry):
        if card.amount > 1 and table.filled == table.claims[table.seat]:
            # The later moves are compulsory, and only the player's own customers could take them.
            return _NEVER
        gain = max(_gain_from_hurrying(table, space) for space in listed(table.with_room_below()))
        return _if_worth_it(table, gain, _WEAK_CARD, _IMPROVE_DISH)
    if isinstance(effect, effects.SwapOrders):
        gain = max(_best_swap_of_order(table, space) for space in table.occupied())
        return _if_worth_it(table, gain, _WEAK_CARD, _IMPROVE_DISH if _has_a_ready_dish(table) else _TRICK)
    if isinstance(effect, effects.SwapTokens):
        gain = max(_best_swap_of_token(table, space) for space in table.reserved_by(table.seat))
        return _if_worth_it(table, gain, _STRONG_CARD, _TRICK)
    return _TRICK


def _has_a_ready_dish(table: Tabletop) -> bool:
    return turn.within_reach(table, 0) != EMPTY


def _if_worth_it(table: Tabletop, gain: float, worth_of_keeping: float, level: float) -> float:
    # A card kept to the end only breaks a tie.
    return _NEVER if gain < (0.05 if table.last_round else worth_of_keeping) else gain + level


def _best_taking(table: Tabletop, keep: bool) -> float:
    return max(
        _gain_from_taking(table, seat, kind, keep)
        for seat in range(table.seats)
        if seat != table.seat
        for kind in range(len(table.deck.kinds))
        if table.ingredients[seat][kind]
    )
