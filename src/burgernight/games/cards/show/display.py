"""Big Fat Burger in a terminal."""

from collections.abc import Sequence
from typing import ClassVar, Final

from burgernight.core.display import Display, Line, Spelling, columns, foods, joined, plain, player
from burgernight.core.state import SeatView
from burgernight.core.text import phrase, say
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import flow
from burgernight.games.cards.rules.mat import ROWS, read_space
from burgernight.games.cards.rules.shapes import CardsViewJson, OrderJson, PileJson, SpecialJson
from burgernight.games.cards.rules.state import CardsSeatView
from burgernight.games.cards.rules.tabletop import NONE
from burgernight.games.cards.rules.view import DOLLARS_A_LAYER
from burgernight.games.cards.show.words import count, money, tip_words

_VERBS: Final = {"fulfil": ("serve", "fulfil", "fulfill"), "draw": ("draw", "take"), "pick": ("pick", "take")}


class CardsDisplay(Display):
    has_secrets: ClassVar[bool] = True

    def help(self, view: SeatView) -> str:
        assert isinstance(view, CardsSeatView)
        rules = view.table.rules
        more = "" if rules.one_reservation else " (or as many as you have free Tokens)"
        one_pile = " from one pile" if rules.one_pile else ""
        fine = f"costs whoever reserved the Order ${rules.fine}" if rules.fine else "nobody pays a fine"
        stacks = f"Hidden totals show as stacks, a $ for every ${DOLLARS_A_LAYER} or part of it. "
        return (
            "Reserve Orders, collect their Ingredients, and serve them for dollars and the tip of their row. In a turn "
            f"you reserve an Order if you have a free Token{more}, and take two different actions: draw 2 Ingredients"
            f"{one_pile}, serve an Order, or draw a Special. Then you move any Order down, which ends the turn. "
            f"A customer who is moved off row {ROWS} walks out, and {fine}. When a pile runs out, the last round "
            "begins. The most dollars win.\n"
            f"You keep at most {rules.hand_limit} Ingredients. {'' if rules.open_dollars else stacks}"
            "What an Order lacks is counted for its owner, or for you if it is free.\n"
            "A space is track.row. Name things by number or by name, and cut any word short: r 2.1, r21, res toastie, "
            "d 3, d cheese, d sp, s (serve), m 4.1, p sauce, g onion bo."
        )

    def lines(self, view: SeatView, names: Sequence[str]) -> list[Line]:
        assert isinstance(view, CardsSeatView)
        seen = view.to_json()
        tips = [
            [(f"{row}: ", "dim"), (tip_words(seen["tip_amounts"][tip]), "")] for row, tip in enumerate(seen["tips"], 1)
        ]
        piles = [_pile(number, pile) for number, pile in enumerate(seen["piles"], 1)]
        lines = [
            _heading(seen, names),
            *(columns([_order(view, order, names) for order in seen["orders"]]) or [[("  The mat is empty.", "")]]),
            [("Row tips  ", "dim"), *joined(tips, "  ")],
            [],
            *columns([[[("Pile" if number == 0 else "", "dim")], *pile] for number, pile in enumerate(piles)]),
            [],
            *columns([_player(seen, seat, names) for seat in range(view.table.seats)]),
        ]
        if seen["in_play"]:
            played = ", ".join(special["name"] for special in seen["in_play"])
            lines.append([("In play  ", "dim"), (played, "")])
        if seen["stood_in"]:
            lines.append([("Stood in for  ", "dim"), *foods(seen["stood_in"])])
        return lines + _hand(seen["hand"] or [])

    def prompt(self, view: SeatView) -> str:
        assert isinstance(view, CardsSeatView)
        seen, decision = view.to_json(), flow.decision(view.table)
        if seen["task"] != "main":
            return decision.prompt.format(space=seen["space"], **decision.amounts(view.table))
        if any(a.verb_and_target(action)[0] == a.FULFIL for action in view.legal_actions):
            return "You can serve an Order!"
        if seen["must_reserve"]:
            return "Reserve an Order before you end your turn."
        ending = "end your turn" + (" by moving an Order down." if seen["orders"] else ".")
        return f"Take an action, or {ending}" if seen["actions_left"] else ending[0].upper() + ending[1:]

    def spelling(self, view: SeatView, action: int, text: str, names: Sequence[str]) -> Spelling:
        assert isinstance(view, CardsSeatView)
        table = view.table
        word, _, rest = text.partition(" ")
        verb, target = a.verb_and_target(action)
        objects = [rest]
        if verb in a.ON_A_SPACE and (card := table.orders[target]) != NONE:
            objects.append(table.deck.cards[card].order)
        elif verb in a.ON_A_PILE and table.tops[target] != NONE:
            objects.append(table.deck.kinds[table.top_kind(target)])
        elif verb in a.ON_A_SEAT_AND_KIND:
            seat = a.seat_and_kind(target)[0]
            objects.insert(0, f"{rest.rpartition(' ')[0]} {names[seat]}")
        # Ending the turn cannot be taken back, so it is never guessed from a bare space.
        return Spelling(_VERBS.get(word, (word,)), tuple(objects), verb_optional=verb != a.MOVE_DOWN)

    def svg(self, view: SeatView, names: Sequence[str]) -> str:
        from burgernight.games.cards.show.picture import draw

        assert isinstance(view, CardsSeatView)
        return draw(view.to_json(), names, plain(self.lines(view, names)))


def _heading(seen: CardsViewJson, names: Sequence[str]) -> Line:
    if seen["active"] is None:
        return [("The game is over.", "bold")]
    rest = f" to play, with {count(seen['actions_left'], 'action')} left."
    return [("Last round! " * seen["last_round"], "bold red"), player(names, seen["active"]), (rest, "")]


def _order(view: CardsSeatView, order: OrderJson, names: Sequence[str]) -> list[Line]:
    owner, status = order["owner"], ("", "")
    counted_for = view.seat if owner is None else owner
    if counted_for is not None:
        lacking = view.table.lacking(counted_for, read_space(order["space"]))
        status = (f"lacks {lacking}", "dim") if lacking else ("ready", "bold green")
    return [
        [(f"  {order['space']}", "bold red" if order["row"] == ROWS else "bold")],
        [(order["name"], "")],
        [(f"${order['value']}", "green")],
        foods(order["recipe"]),
        [status],
        [] if owner is None else [player(names, owner)],
    ]


def _pile(number: int, pile: PileJson) -> list[Line]:
    top = foods([pile["ingredient"]]) if pile["ingredient"] else [("face down" if pile["size"] else "empty", "dim")]
    left = (f"{pile['size']} left", "bold red" if pile["size"] < 4 else "dim")
    return [[(str(number), "bold")], top, [left], [(f"track {pile['track']}" if pile["track"] else "", "dim")]]


def _player(seen: CardsViewJson, seat: int, names: Sequence[str]) -> list[Line]:
    holder = seen["players"][seat]
    return [
        [("> " if seat == seen["active"] else "  ", "bold"), player(names, seat)],
        [(money(holder), "green")],
        [(count(holder["tokens"], "Token"), "dim")],
        [(count(holder["specials"], "Special"), "dim")],
        foods(holder["ingredients"]),
    ]


def _hand(hand: list[SpecialJson]) -> list[Line]:
    kinds = {special["id"]: special for special in hand}.values()
    return columns(
        [
            [
                [("Hand" if number == 0 else "", "dim")],
                [(special["name"], "bold magenta"), (f" x{hand.count(special)}" * (hand.count(special) > 1), "")],
                [(say(phrase(f"cards.effect.{special['effect']}", count=special["amount"])), "dim")],
            ]
            for number, special in enumerate(kinds)
        ]
    )
