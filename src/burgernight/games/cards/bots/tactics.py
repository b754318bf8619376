"""Rules of thumb for Big Fat Burger: give every legal action a score, and take the best."""

from typing import Final

from burgernight.core.rng import Rng
from burgernight.games.cards.bots.appraisal import TIP_WORTH, change_in_outlook, outlook, prospect, reward
from burgernight.games.cards.deck import contents as d
from burgernight.games.cards.deck.contents import MAX_KINDS
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import specials, turn
from burgernight.games.cards.rules import tabletop as t
from burgernight.games.cards.rules.bitsets import listed, only, size
from burgernight.games.cards.rules.tabletop import NONE, Tabletop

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


def easy_action(table: Tabletop, legal: list[int], rng: Rng) -> int:
    best, best_score = legal[0], -1e9
    for action in legal:
        score = _easy_score(table, action) + rng.below(100) / 100
        if score > best_score:
            best, best_score = action, score
    return best


def _easy_score(table: Tabletop, action: int) -> float:
    if action < a.FULFIL:
        return _DRAW + 10 - table.lacking(table.seat, action - a.RESERVE) / 4 if table.must_reserve else _NEVER
    if action < a.MOVE_DOWN:
        return _SERVE
    if a.DRAW_FROM <= action < a.LAY_FROM:
        kind = table.deck.face_kind[table.tops[action - a.DRAW_FROM]]
        held = table.ingredients[table.seat][kind]
        return _DRAW + int(any(table.still_needs(space)[kind] > held for space in table.reserved_by(table.seat)))
    if action == a.DRAW_SPECIAL:
        return _SPARE_ACTION
    return _END - 0.3 if a.PLAY <= action < a.REPLACE else _END


def sensible_action(table: Tabletop, hand: list[int], legal: list[int]) -> int:
    best, best_score = legal[0], -1e9
    if len(legal) > 1:
        # A turn never ends with a draw to spare, so those moves need no score.
        drawing = table.task == t.MAIN and turn.drawable(table) != 0
        for action in legal:
            if drawing and a.MOVE_DOWN <= action < a.PICK_ORDER:
                continue
            score = _score(table, hand, action)
            if score > best_score:
                best, best_score = action, score
    return best


def _score(table: Tabletop, hand: list[int], action: int) -> float:
    if action < a.FULFIL:
        return _score_reserving(table, hand, action - a.RESERVE)
    if action < a.MOVE_DOWN:
        return _SERVE + reward(table, action - a.FULFIL)
    if action < a.PICK_ORDER:
        return _END + _gain_from_moving(table, action - a.MOVE_DOWN)
    if action < a.DRAW_FROM:
        return _gain_from_picking(table, action - a.PICK_ORDER)
    if action < a.LAY_FROM:
        return _DRAW + _gain_from_pile(table, action - a.DRAW_FROM)
    if action < a.DRAW_SPECIAL:
        return _gain_from_emptying(table, action - a.LAY_FROM) - _worth_of_top(table, action - a.LAY_FROM)
    if action == a.DRAW_SPECIAL:
        return _SPARE_ACTION
    if action == a.END_TURN:
        return _END
    if action == a.TIP_DOLLAR:
        return 1.0
    if action == a.TIP_INGREDIENTS:
        return 1.5 if table.ingredient_count(table.seat) <= 2 and not table.last_round else 0.0
    if action < a.REPLACE:
        return _score_special(table, hand, action - a.PLAY)
    if action < a.PICK_INGREDIENT:
        kind = action - a.REPLACE
        return float(table.still_needs(table.serving)[kind] - table.ingredients[table.seat][kind])
    seat, kind = divmod((action - a.PICK_INGREDIENT) % (a.MAX_SEATS * MAX_KINDS), MAX_KINDS)
    if action < a.GIVE:
        return _gain_from_taking(table, seat, kind, table.task == t.PICK_TO_STEAL)
    helps_them = change_in_outlook(table, seat, kind, 1) + 0.01 * table.dollars[seat]
    return change_in_outlook(table, table.seat, kind, -1) - _rivalry(table, seat) * helps_them


def _rivalry(table: Tabletop, seat: int) -> float:
    """How much another player's loss counts as this player's gain."""
    if (table.last_round and seat < table.seat) or table.resigned & only(seat):
        return 0.0
    return (1.5 if _leads(table, seat) else 1.0) / float(table.seats - size(table.resigned))


def _leads(table: Tabletop, seat: int) -> bool:
    dollars = table.dollars
    if not table.resigned:
        return dollars[seat] == max(dollars)
    return all(dollars[seat] >= dollars[other] for other in range(table.seats) if not table.resigned & only(other))


def _score_reserving(table: Tabletop, hand: list[int], space: int) -> float:
    held = table.ingredients[table.seat]
    mine = table.reserved_by(table.seat)
    lacking = table.lacking(table.seat, space)
    if turn.may_take(table, t.FULFILLED):
        if lacking == 0:
            return _CLAIM_READY_DISH + reward(table, space)
        if lacking <= specials.stand_ins(table.deck, hand) and not any(
            table.lacking(table.seat, own) <= lacking for own in mine
        ):
            return _RESERVE + 100 + reward(table, space) - lacking
    worth = prospect(table, space, held)
    if mine:
        worth = (worth + prospect(table, space, held, mine[0])) / 2
    if space % a.ROWS >= 3:
        worth -= 0.4 * lacking
    return _RESERVE + worth if table.must_reserve or (not mine and lacking <= 1) else _NEVER


def _gain_from_pile(table: Tabletop, pile: int) -> float:
    return _worth_of_top(table, pile) + _gain_from_emptying(table, pile)


def _worth_of_top(table: Tabletop, pile: int) -> float:
    kind = table.deck.face_kind[table.tops[pile]]
    return change_in_outlook(table, table.seat, kind, 1) - 0.05 * table.ingredients[table.seat][kind]


def _gain_from_emptying(table: Tabletop, pile: int) -> float:
    if table.piles[pile] > 2 or table.last_round:
        return 0.0
    return _HASTE if _leads(table, table.seat) else -_HASTE


def _gain_from_moving(table: Tabletop, space: int) -> float:
    owner, row = table.owners[space], space % a.ROWS
    room = _ROOM_AT_THE_TOP if row == 0 and not table.last_round else 0.0
    if owner == NONE:
        return room - 0.05 * prospect(table, space, table.ingredients[table.seat])
    if row == a.ROWS - 1:
        loss = 1 + prospect(table, space, table.ingredients[owner])
    else:
        loss = TIP_WORTH[row] - TIP_WORTH[row + 1] + 0.25 * (row + 1) * min(2, table.lacking(owner, space))
    if owner == table.seat:
        return room - loss
    return room if table.resigned & only(owner) else room + loss * max(0.1, _rivalry(table, owner))


def _gain_from_hurrying(table: Tabletop, space: int) -> float:
    """Unlike the passing of time, this comes before the player's own serving and drawing."""
    gain, row = _gain_from_moving(table, space), space % a.ROWS
    if row == 0 and not table.claims[table.seat] and not table.unclaimed() and turn.drawable(table):
        return gain + 1
    ready = (turn.servable(table) & only(space)) != 0
    if ready and not table.last_round and row < a.ROWS - 1 and turn.TIPS[row + 1] == "two_specials":
        return gain + 1
    return gain


def _gain_from_taking(table: Tabletop, victim: int, kind: int, keep: bool) -> float:
    harm = -_rivalry(table, victim) * change_in_outlook(table, victim, kind, -1)
    return harm + change_in_outlook(table, table.seat, kind, 1) if keep else harm


def _gain_from_swapping_orders(table: Tabletop, first: int, second: int) -> float:
    gain = 0.0
    for source, target in ((first, second), (second, first)):
        owner = table.owners[source]
        if owner != NONE:
            ready = table.lacking(owner, source) == 0
            change = TIP_WORTH[target % a.ROWS] - TIP_WORTH[source % a.ROWS]
            if not ready:
                change = change / 2 + 0.3 * (source % a.ROWS - target % a.ROWS)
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
    return max(_gain_from_swapping_tokens(table, own, space) for space in listed(specials.others_tokens(table)))


def _gain_from_picking(table: Tabletop, space: int) -> float:
    task = table.task
    if task == t.PICK_DISH:
        return reward(table, space) - 1.5 * table.lacking(table.seat, space)
    if task == t.PICK_TO_HURRY:
        return _gain_from_hurrying(table, space)
    if task == t.PICK_FIRST_ORDER:
        return _best_swap_of_order(table, space)
    if task == t.PICK_SECOND_ORDER:
        return _gain_from_swapping_orders(table, table.subject, space)
    if task == t.PICK_OWN_TOKEN:
        return _best_swap_of_token(table, space)
    return _gain_from_swapping_tokens(table, table.subject, space)


def _score_special(table: Tabletop, hand: list[int], special: int) -> float:
    effect = table.deck.specials[special].effect
    mine = [table.serving] if table.serving != NONE else table.reserved_by(table.seat)
    ready = any(table.lacking(table.seat, space) == 0 for space in mine)
    if effect == d.BONUS:
        return _IMPROVE_DISH if ready else _USE_SAUCE + 1
    if effect == d.SUBSTITUTE:
        return _NEVER if ready else _USE_SAUCE
    if effect == d.THIRD_ACTION:
        return _NEVER if table.last_round and table.actions_taken & t.FULFILLED else _SPARE_ACTION
    if effect == d.HURRY and table.deck.specials[special].amount > 1 and table.filled == table.claims[table.seat]:
        # The later moves are compulsory, and only the player's own customers could take them.
        return _NEVER
    gain = _gain_from_trick(table, effect)
    # A card kept to the end only breaks a tie.
    if gain < (0.05 if table.last_round else 0.5 if effect in (d.HURRY, d.SWAP_ORDERS, d.DISCARD) else 1.2):
        return _NEVER
    return gain + (_IMPROVE_DISH if effect == d.HURRY or (effect == d.SWAP_ORDERS and ready) else _TRICK)


def _gain_from_trick(table: Tabletop, effect: str) -> float:
    if effect == d.DRAW:
        return max(_gain_from_pile(table, pile) for pile in range(a.PILES) if table.piles[pile])
    if effect == d.HURRY:
        return max(_gain_from_hurrying(table, space) for space in listed(table.with_room_below()))
    if effect == d.SWAP_ORDERS:
        return max(_best_swap_of_order(table, space) for space in table.occupied())
    if effect == d.SWAP_TOKENS:
        return max(_best_swap_of_token(table, space) for space in table.reserved_by(table.seat))
    return max(
        _gain_from_taking(table, seat, kind, effect == d.STEAL)
        for seat in range(table.seats)
        if seat != table.seat
        for kind in range(len(table.deck.kinds))
        if table.ingredients[seat][kind]
    )
