"""The flow of play: which actions each task offers, which rule carries each out, and what is due next."""

from mypy_extensions import i64

from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, NOBODY
from burgernight.games.cards.deck.contents import MAX_KINDS
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import chance, specials, turn
from burgernight.games.cards.rules import tabletop as t
from burgernight.games.cards.rules.bitsets import actions_on, add_actions, listed, nth, only, size
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.tabletop import NONE, Tabletop


def legal_actions(table: Tabletop, hand: list[int]) -> list[int]:
    """The active player's choices, in rising order."""
    task = table.task
    if task == t.MAIN or task == t.SERVE:
        return _free_choices(table, hand)
    if task == t.DRAW_ONE:
        return actions_on(a.DRAW_FROM, table.stocked_piles())
    if task == t.LAY or task == t.REFILL:
        return actions_on(a.LAY_FROM, table.stocked_piles())
    if task == t.CHOOSE_TIP:
        return [a.TIP_DOLLAR, a.TIP_INGREDIENTS] if table.cards_left() else [a.TIP_DOLLAR]
    if task == t.GIVE_AWAY:
        gifts: list[int] = []
        for receiver in listed(turn.receivers(table)):
            add_actions(gifts, a.GIVE + receiver * MAX_KINDS, table.kinds_held[table.seat])
        return gifts
    return specials.targets(table, hand)


def _free_choices(table: Tabletop, hand: list[int]) -> list[int]:
    legal = listed(_choices_on_the_mat(table))
    add_actions(legal, a.DRAW_FROM, _other_choices(table, hand))
    return legal


def _choices_on_the_mat(table: Tabletop) -> i64:
    """As a set of actions."""
    choices = turn.servable(table) << a.FULFIL
    if table.serving == NONE:
        choices |= turn.reservable(table) << a.RESERVE | turn.movable(table) << a.MOVE_DOWN
    return choices


def _other_choices(table: Tabletop, hand: list[int]) -> i64:
    """As a set of actions, counted from DRAW_FROM so that it fits a machine word."""
    choices = specials.playable(table, hand) << (a.PLAY - a.DRAW_FROM)
    if table.serving == NONE:
        choices |= turn.drawable(table)
        if turn.may_draw_special(table):
            choices |= only(a.DRAW_SPECIAL - a.DRAW_FROM)
        if not table.filled:
            choices |= only(a.END_TURN - a.DRAW_FROM)
    return choices


def random_action(table: Tabletop, hand: list[int], rng: Rng) -> int:
    """What `rng.pick(legal_actions(...))` gives, without making the list."""
    task = table.task
    if task == t.MAIN:
        on_the_mat, others = _choices_on_the_mat(table), _other_choices(table, hand)
        first = size(on_the_mat)
        index = rng.below(first + size(others))
        return nth(on_the_mat, index) if index < first else a.DRAW_FROM + nth(others, index - first)
    if task == t.DRAW_ONE or task == t.LAY:
        piles = table.stocked_piles()
        return (a.LAY_FROM if task == t.LAY else a.DRAW_FROM) + nth(piles, rng.below(size(piles)))
    if task == t.GIVE_AWAY:
        receivers, kinds = turn.receivers(table), table.kinds_held[table.seat]
        each = size(kinds)
        index = rng.below(size(receivers) * each)
        return a.GIVE + nth(receivers, index // each) * MAX_KINDS + nth(kinds, index % each)
    return rng.pick(legal_actions(table, hand))


def act(position: Position, action: i64) -> None:
    table = position.table
    if action < a.FULFIL:
        turn.reserve(position, action - a.RESERVE)
    elif action < a.MOVE_DOWN:
        turn.fulfil(position, action - a.FULFIL)
    elif action < a.PICK_ORDER:
        turn.move_down(position, action - a.MOVE_DOWN)
        turn.clean_up(table)
    elif action < a.DRAW_FROM:
        specials.pick_order(position, action - a.PICK_ORDER)
    elif action < a.LAY_FROM:
        turn.draw_ingredient(position, action - a.DRAW_FROM)
    elif action < a.DRAW_SPECIAL:
        turn.lay_order(position, action - a.LAY_FROM)
    elif action == a.DRAW_SPECIAL:
        turn.draw_special(table)
    elif action == a.END_TURN:
        turn.clean_up(table)
    elif action == a.TIP_DOLLAR:
        turn.tip_dollars(position, 1)
    elif action == a.TIP_INGREDIENTS:
        turn.tip_ingredients(position)
    elif action < a.REPLACE:
        specials.play(position, action - a.PLAY)
    elif action < a.PICK_INGREDIENT:
        specials.stand_in_for(position, action - a.REPLACE)
    elif action < a.GIVE:
        target = action - a.PICK_INGREDIENT
        specials.pick_ingredient(position, target // MAX_KINDS, target % MAX_KINDS)
    else:
        gift = action - a.GIVE
        turn.give(position, gift // MAX_KINDS, gift % MAX_KINDS)


def advance(position: Position) -> None:
    """Work through the agenda until a player or chance must decide. A task that can no longer be done is dropped."""
    table = position.table
    while position.actor != NOBODY:
        table.take_up_next_task()
        task = table.task
        if task >= t.BEGIN_TURN:
            _do_chore(position, task)
        elif task == t.DEAL_SPECIAL:
            if table.specials_left():
                chance.reshuffle_if_empty(position)
                position.actor = CHANCE
                return
        elif task >= t.DEAL_ORDER:
            position.actor = CHANCE
            return
        elif _can_be_done(table):
            position.actor = table.seat
            return


def _can_be_done(table: Tabletop) -> bool:
    task = table.task
    if task == t.DRAW_ONE or task == t.LAY or task == t.REFILL:
        return table.cards_left()
    if task == t.PICK_TO_STEAL or task == t.PICK_TO_DISCARD:
        return specials.others_hold_ingredients(table)
    return task != t.PICK_TO_HURRY or table.filled != 0


def _do_chore(position: Position, task: int) -> None:
    if task == t.BEGIN_TURN:
        turn.begin_turn(position)
    elif task == t.SET_DUTY:
        turn.set_duty(position.table)
    elif task == t.TIP_SPECIAL:
        turn.tip_special(position)
    elif task == t.SPEND_SPECIALS:
        turn.spend_specials(position.table)
    else:
        turn.finish_turn(position)
