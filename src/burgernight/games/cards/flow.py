"""The flow of play: which actions each task offers, which rule carries each out, and what is due next."""

from burgernight.core.state import CHANCE, NOBODY
from burgernight.games.cards import actions as a
from burgernight.games.cards import chance, rules, specials
from burgernight.games.cards import table as t
from burgernight.games.cards.deck import MAX_KINDS
from burgernight.games.cards.position import Position
from burgernight.games.cards.table import NONE, Table


def legal_actions(table: Table, hand: list[int]) -> list[int]:
    """The active player's choices, in rising order."""
    task = table.task
    if task == t.MAIN or task == t.SERVE:
        return _free_choices(table, hand)
    if task == t.DRAW_ONE:
        return [a.DRAW_FROM + pile for pile in range(a.PILES) if table.piles[pile]]
    if task == t.LAY or task == t.REFILL:
        return [a.LAY_FROM + pile for pile in range(a.PILES) if table.piles[pile]]
    if task == t.CHOOSE_TIP:
        return [a.TIP_DOLLAR, a.TIP_INGREDIENTS] if table.cards_left() else [a.TIP_DOLLAR]
    if task == t.GIVE_AWAY:
        held = table.ingredients[table.seat]
        receivers = [seat for seat in range(table.seats) if seat != table.seat]
        return [a.GIVE + seat * MAX_KINDS + kind for seat in receivers for kind in range(len(held)) if held[kind]]
    return specials.targets(table, hand)


def _free_choices(table: Table, hand: list[int]) -> list[int]:
    legal: list[int] = []
    spaces = table.occupied()
    between_steps = table.serving == NONE
    if between_steps:
        legal += [a.RESERVE + space for space in spaces if not rules.why_not_reserve(table, space)]
    legal += [a.FULFIL + space for space in spaces if not rules.why_not_fulfil(table, space)]
    if between_steps:
        legal += [a.MOVE_DOWN + space for space in spaces if not rules.why_not_pass_time(table, space)]
        legal += [a.DRAW_FROM + pile for pile in range(a.PILES) if not rules.why_not_draw(table, pile)]
        if not rules.why_not_draw_special(table):
            legal.append(a.DRAW_SPECIAL)
        if not spaces:
            legal.append(a.END_TURN)
    legal += [a.PLAY + special for special in range(len(hand)) if not specials.why_not_play(table, hand, special)]
    return legal


def act(position: Position, action: int) -> None:
    table = position.table
    if action < a.FULFIL:
        rules.reserve(position, action - a.RESERVE)
    elif action < a.MOVE_DOWN:
        rules.fulfil(position, action - a.FULFIL)
    elif action < a.PICK_ORDER:
        rules.move_down(position, action - a.MOVE_DOWN)
        rules.clean_up(table)
    elif action < a.DRAW_FROM:
        specials.pick_order(position, action - a.PICK_ORDER)
    elif action < a.LAY_FROM:
        rules.draw_ingredient(position, action - a.DRAW_FROM)
    elif action < a.DRAW_SPECIAL:
        rules.lay_order(position, action - a.LAY_FROM)
    elif action == a.DRAW_SPECIAL:
        rules.draw_special(table)
    elif action == a.END_TURN:
        rules.clean_up(table)
    elif action == a.TIP_DOLLAR:
        rules.tip_dollars(position, 1)
    elif action == a.TIP_INGREDIENTS:
        rules.tip_ingredients(position)
    elif action < a.REPLACE:
        specials.play(position, action - a.PLAY)
    elif action < a.PICK_INGREDIENT:
        specials.stand_in_for(position, action - a.REPLACE)
    elif action < a.GIVE:
        target = action - a.PICK_INGREDIENT
        specials.pick_ingredient(position, target // MAX_KINDS, target % MAX_KINDS)
    else:
        gift = action - a.GIVE
        rules.give(position, gift // MAX_KINDS, gift % MAX_KINDS)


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
        elif task <= t.SERVE or legal_actions(table, position.hands[table.seat]):
            position.actor = table.seat
            return


def _do_chore(position: Position, task: int) -> None:
    if task == t.BEGIN_TURN:
        rules.begin_turn(position)
    elif task == t.SET_DUTY:
        rules.set_duty(position.table)
    elif task == t.TIP_SPECIAL:
        rules.tip_special(position)
    elif task == t.SPEND_SPECIALS:
        rules.spend_specials(position.table)
    else:
        rules.finish_turn(position)
