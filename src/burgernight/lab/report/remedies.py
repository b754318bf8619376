"""What would mend a missed figure. The report gives the first remedy as advice, and `deck tune` tries them in turn.

Advice must come to an end. So each remedy has a limit, past which it is not offered, and none is offered where it
would break an aim that asks for the opposite.
"""

from collections import Counter
from collections.abc import Iterator
from math import ceil, floor, inf, log
from statistics import median
from typing import Final, Literal, NamedTuple

from burgernight.core.house_rules import HEAD_START
from burgernight.games.cards.deck.contents import (
    EFFECTS_WITHOUT_AMOUNT,
    MAX_AMOUNT,
    MAX_CARDS,
    MAX_COPIES,
    MAX_VALUE,
    MIN_CARDS,
)
from burgernight.lab.report.checks import FEWEST_FILLED, MOST_IDLE, RAREST_TIP, RAREST_USE, WALK_OUTS, Check, checks_of
from burgernight.lab.report.shapes import DeckFigures, OrderFigures, SpecialFigures

# A step aims this much past the limit, so that the next measurement is no close call.
_SPARE: Final = 1.12
# Nobody has a use for more Ingredients at once. A `hurry` is worth less with every move, as each is compulsory.
_USEFUL_AMOUNT: Final = {"substitute": 3, "draw": 3, "steal": 3, "discard": 3, "hurry": 1, "bonus": MAX_AMOUNT}
# An Order worth more than this many usual ones would decide the game.
_DEAREST: Final = 3
# No Special should grow to more than this share of them all.
_COMMONEST_SPECIAL: Final = 0.4
# An Ingredient is scarce if it has under this share of the cards that the recipes call for.
_SCARCE: Final = 0.6
_EASIER: Final = "make recipes shorter, or build them from the commoner Ingredients"
_HARDER: Final = "make some recipes longer, or add a Special with the effect hurry, so that Orders wait longer"


class Setting(NamedTuple):
    """One number of a deck that can be raised or lowered."""

    # `tracks` counts renumbered cards, `cards` copies of any two-sided card, and `supply` those of one Ingredient.
    part: Literal["value", "amount", "copies", "tracks", "cards", "supply"]
    name: str = ""
    recipe: tuple[str, ...] = ()


class Remedy(NamedTuple):
    setting: Setting
    step: int
    words: str
    certain: bool = True  # that it works in this direction; any other has to show that it helped


def advice_on(check: Check, figures: DeckFigures) -> str:
    """The same words for all sizes of table that miss in the same way: those for the worst."""
    if not check.order and not check.special:
        alike = [each for each in checks_of(figures) if each.aim == check.aim and each.surely_fails]
        check = max((each for each in alike if _same_way(each, check)), key=lambda each: each.excess)
    first = next(iter(remedies(check, figures)), None)
    return first.words if first else f"No number on a card mends this: {_last_resort(check, figures)}."


def _same_way(one: Check, other: Check) -> bool:
    if one.aim == "tips":
        return (one.of[1] == 1) == (other.of[1] == 1)
    return one.aim == "seats" or one.too_low == other.too_low


def _last_resort(check: Check, figures: DeckFigures) -> str:
    if check.special:
        return f"give {check.special['name']} another effect, or leave it out"
    if check.order:
        return f"shorten the recipe of {check.order['name']}"
    if check.aim == "seats" and HEAD_START in figures["rules"]:
        return "the head start stays with its seat in these games, so change its amounts, or leave it out"
    if check.aim == "seats":
        return "let the first player change from game to game, or even the seats out with a head start"
    if check.aim == "idle":
        return f"the players must make room by moving Orders out of row 1. Or {_HARDER}"
    orders_go_too_soon = check.of[1] != 1 if check.aim == "tips" else check.aim == "walk_outs" and check.too_low
    return _HARDER if orders_go_too_soon else _EASIER


def remedies(check: Check, figures: DeckFigures) -> list[Remedy]:
    """The likeliest first, and only those for which the deck has room."""
    if check.order:
        found = _for_order(check, check.order, figures)
    elif check.special:
        found = _for_special(check, check.special)
    else:
        found = _for_table(check, figures)
    return [remedy for remedy in found if remedy.step]


def _for_table(check: Check, figures: DeckFigures) -> Iterator[Remedy]:
    if check.aim == "idle":
        yield _more_tracks(figures)
    elif check.aim == "filled":
        if _extremes(figures, "idle")[1] > 2 * MOST_IDLE:
            yield _more_tracks(figures)
        for kind in _scarce(figures)[:1]:
            yield _more_of(kind, figures)
        yield _resized(figures, _SPARE * FEWEST_FILLED / max(check.value, 0.1))
    elif check.aim == "seats":
        if HEAD_START in figures["rules"]:
            return
        if _extremes(figures, "idle")[1] > MOST_IDLE / 2:
            yield _more_tracks(figures)._replace(certain=False)
        # A longer game evens the seats out, but it cannot grow for ever: the walk-outs grow with it.
        if _extremes(figures, "walk_outs")[1] * 1.25 < WALK_OUTS[1] / _SPARE:
            yield _resized(figures, 1.25)._replace(certain=False)
    elif check.aim == "tips":
        yield from _less_hurry(figures) if check.of[1] == 1 else _more_hurry(figures)
    elif check.too_low:
        longer = _resized(figures, _SPARE * WALK_OUTS[0] / max(check.value, 0.1))
        if _extremes(figures, "filled")[0] < FEWEST_FILLED:
            yield longer
        yield from _more_hurry(figures)
        if _extremes(figures, "walk_outs")[1] * (1 + longer.step / figures["cards"]) < WALK_OUTS[1]:
            yield longer
    else:
        yield from _less_hurry(figures)
        for kind in _scarce(figures)[:1]:
            yield _more_of(kind, figures)._replace(certain=False)
        shorter = WALK_OUTS[1] / _SPARE / check.value
        if _extremes(figures, "filled")[0] * shorter > FEWEST_FILLED:
            yield _resized(figures, shorter)


def _extremes(figures: DeckFigures, aim: str) -> tuple[float, float]:
    values = [check.value for check in checks_of(figures) if check.aim == aim and check.figure]
    return min(values, default=inf), max(values, default=0.0)


def _more_tracks(figures: DeckFigures) -> Remedy:
    """Idle turns halve with about each quarter of the cards that gains a number, if the tracks get equal shares."""
    cards, tracks = figures["cards"], figures["tracks"]
    room = sum(max(0, cards // len(tracks) - count) for count in tracks)
    halvings = log(max(_extremes(figures, "idle")[1], MOST_IDLE) / (MOST_IDLE / _SPARE**2), 2)
    step = min(room, ceil(halvings * cards / 4))
    poorest = [str(number) for number, count in enumerate(tracks, 1) if count < min(tracks) + step]
    which = f"track{'s' * (len(poorest) > 1)} {', '.join(poorest)}"
    words = f"Put track numbers on more cards: about {step} more for {which}, until the tracks have equal shares."
    return Remedy(Setting("tracks"), step, words)


def _resized(figures: DeckFigures, factor: float) -> Remedy:
    """Orders filled and lost both grow with the number of cards."""
    cards = figures["cards"]
    wanted = max(MIN_CARDS, min(ceil(cards * min(factor, 2)), most_cards(figures)))
    words = (
        f"Add about {wanted - cards} copies of cards with short recipes, for a longer game."
        if wanted > cards
        else f"Take out about {cards - wanted} copies of cards with long recipes, for a shorter game."
    )
    return Remedy(Setting("cards"), wanted - cards, words)


def most_cards(figures: DeckFigures) -> int:
    return MAX_CARDS // int(figures["rules"]["deck_copies"])


def _demand(figures: DeckFigures) -> dict[str, float]:
    """How many cards each Ingredient would have, if they matched the recipes."""
    asked = Counter(kind for order in figures["orders"] for kind in order["recipe"] * order["copies"])
    return {kind: figures["cards"] * count / asked.total() for kind, count in asked.items()}


def _scarce(figures: DeckFigures) -> list[str]:
    met = {kind: figures["ingredients"][kind] / wanted for kind, wanted in _demand(figures).items()}
    return [kind for kind in sorted(met, key=met.__getitem__) if met[kind] < _SCARCE]


def _more_of(kind: str, figures: DeckFigures) -> Remedy:
    room = most_cards(figures) - figures["cards"]
    step = min(room, ceil(_demand(figures)[kind] - figures["ingredients"][kind]))
    words = f"Add about {step} copies of cards that show {kind}, which is scarcer than the recipes need."
    return Remedy(Setting("supply", kind), step, words)


def _hurrying(figures: DeckFigures) -> list[SpecialFigures]:
    found = [special for special in figures["specials"] if special["effect"] == "hurry"]
    return sorted(found, key=lambda special: -special["amount"] * special["copies"])


def _more_hurry(figures: DeckFigures) -> Iterator[Remedy]:
    if _extremes(figures, "walk_outs")[1] < WALK_OUTS[1] - 1:
        for special in _hurrying(figures):
            copies = special["copies"]
            others = sum(each["copies"] for each in figures["specials"]) - copies
            most = min(MAX_COPIES, floor(others * _COMMONEST_SPECIAL / (1 - _COMMONEST_SPECIAL)))
            yield _copies(special, max(copies, min(most, copies + max(2, others // 6))))


def _less_hurry(figures: DeckFigures) -> Iterator[Remedy]:
    for special in _hurrying(figures):
        yield _amount(special, _USEFUL_AMOUNT["hurry"])
    if _extremes(figures, "tips")[0] > 1.5 * RAREST_TIP:
        for special in _hurrying(figures):
            yield _copies(special, ceil(special["copies"] / 2))


def _copies(special: SpecialFigures, copies: int) -> Remedy:
    words = f"Change the Copies of {special['name']} from {special['copies']} to {copies}."
    return Remedy(Setting("copies", special["name"]), copies - special["copies"], words)


def _amount(special: SpecialFigures, amount: int) -> Remedy:
    step = amount - special["amount"]
    words = f"{'Raise' if step > 0 else 'Lower'} the Amount of {special['name']} from {special['amount']} to {amount}."
    return Remedy(Setting("amount", special["name"]), step, words)


def _for_order(check: Check, order: OrderFigures, figures: DeckFigures) -> Iterator[Remedy]:
    for kind in [kind for kind in _scarce(figures) if kind in order["recipe"]][:1]:
        yield _more_of(kind, figures)
    picked, value = order["picked"]["value"] if order["picked"] else 0.0, order["value"]
    # A higher price does not help an Order that players already pick, and then cannot fill.
    if picked < 3 * RAREST_USE:
        usual = median(each["value"] for each in figures["orders"] for _ in range(each["copies"]))
        # Players weigh the value together with a tip of about $2.
        rise = ceil((value + 2) * 0.25 * log(1.7 * RAREST_USE / min(RAREST_USE, max(check.value, 0.02))))
        wanted = max(value, min(value + rise, MAX_VALUE, floor(_DEAREST * (usual + 2))))
        setting = Setting("value", order["name"], tuple(sorted(order["recipe"])))
        yield Remedy(setting, wanted - value, f"Raise the Value of {order['name']} from ${value} to ${wanted}.")


def _for_special(check: Check, special: SpecialFigures) -> Iterator[Remedy]:
    effect, amount = special["effect"], special["amount"]
    if effect in EFFECTS_WITHOUT_AMOUNT:
        return
    useful = _USEFUL_AMOUNT.get(effect, MAX_AMOUNT)
    if check.of[0] == "wins":
        in_proportion = floor(min(amount, useful) * check.high / _SPARE / max(check.value, check.high))
        yield _amount(special, max(1, min(amount - 1, in_proportion)))
    elif effect == "hurry":
        yield _amount(special, useful)
    # Of the others, only a substitute can be played more often with a greater Amount.
    elif amount < useful and (check.of[0] == "dollars" or effect == "substitute"):
        yield _amount(special, amount + 1)
