"""A View of Big Fat Burger for people who write bots."""

from dataclasses import dataclass
from functools import cached_property

from burgernight.core.bitsets import listed
from burgernight.core.public import View
from burgernight.games.cards.rules import state as engine
from burgernight.games.cards.rules.mat import read_space
from burgernight.games.cards.rules.shapes import CardsViewJson, OrderJson


@dataclass(frozen=True, kw_only=True)
class Order:
    space: str  # "track.row", as in the move "reserve 2.1"
    track: int
    row: int
    name: str
    recipe: tuple[str, ...]
    value: int
    owner: int | None  # the seat that has reserved it
    missing: tuple[str, ...]  # what the View's own seat lacks for it


@dataclass(frozen=True, kw_only=True)
class Pile:
    number: int  # as in the move "draw 1"
    size: int
    ingredient: str | None  # on top
    track: int | None  # printed on the top card


@dataclass(frozen=True, kw_only=True)
class Special:
    name: str
    effect: str
    amount: int
    move: str  # the move that plays it


@dataclass(frozen=True, kw_only=True)
class Holdings:
    ingredients: tuple[str, ...]
    free_tokens: int
    specials: int  # how many


class CardsView(View):
    _view: engine.CardsSeatView

    @property
    def active(self) -> int | None:
        """Whose turn it is, or None at the end."""
        return self._json["active"]

    @property
    def scores(self) -> list[int]:
        """The dollars, by seat. Every payment is made in the open, so a good memory knows even hidden totals."""
        return self._view.table.dollars.copy()

    @property
    def resigned(self) -> list[int]:
        """The seats that have resigned. They play on, but cannot win."""
        return listed(self._view.table.resigned)

    @cached_property
    def orders(self) -> tuple[Order, ...]:
        """The mat, track by track from the top."""
        return tuple(self._order(order) for order in self._json["orders"])

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        return tuple(
            Pile(number=number, size=pile["size"], ingredient=pile["ingredient"], track=pile["track"])
            for number, pile in enumerate(self._json["piles"], 1)
        )

    @cached_property
    def holdings(self) -> tuple[Holdings, ...]:
        """What lies in front of each seat."""
        return tuple(
            Holdings(ingredients=tuple(each["ingredients"]), free_tokens=each["tokens"], specials=each["specials"])
            for each in self._json["players"]
        )

    @cached_property
    def hand(self) -> tuple[Special, ...]:
        """This seat's own Specials."""
        return tuple(
            Special(name=each["name"], effect=each["effect"], amount=each["amount"], move=f"play {each['id']}")
            for each in self._json["hand"] or ()
        )

    @property
    def actions_left(self) -> int:
        """How many of drawing Ingredients, serving and drawing a Special the turn still allows."""
        return self._view.table.actions_left

    @property
    def must_reserve(self) -> bool:
        """Whether the turn cannot end before a reservation."""
        return self._view.table.must_reserve

    @property
    def last_round(self) -> bool:
        return self._view.table.last_round

    @property
    def hand_limit(self) -> int:
        """How many Ingredients a player may keep at the end of their turn."""
        return self._view.table.rules.hand_limit

    @property
    def fine(self) -> int:
        """The dollars that a reserved Order costs when it walks out."""
        return self._view.table.rules.fine

    @property
    def tips(self) -> tuple[str, ...]:
        """Each row's, from the top: "dollars", "two_specials", "choice", "one_special" or "none"."""
        return tuple(self._json["tips"])

    @cached_property
    def _json(self) -> CardsViewJson:
        return self._view.to_json()

    def _order(self, order: OrderJson) -> Order:
        table = self._view.table
        needs = table.still_needs(read_space(order["space"]))
        held = [0] * len(needs) if self.seat is None else table.ingredients[self.seat]
        missing = [name for kind, name in enumerate(table.deck.kinds) for _ in range(needs[kind] - held[kind])]
        return Order(
            space=order["space"],
            track=order["track"],
            row=order["row"],
            name=order["name"],
            recipe=tuple(order["recipe"]),
            value=order["value"],
            owner=order["owner"],
            missing=tuple(missing),
        )
