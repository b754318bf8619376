"""Big Fat Burger positions, drawn as text. The players are Ann, Bo, Cy, Di and Ed.

An Ingredient is a letter: P is patty, C cheese, L lettuce and T tomato. In a pile, top first, C2 is cheese with the
track number 2. The mat is drawn as it lies, a line for each row and a column for each track. There "." is an empty
space, and PC$4@Ann is an Order of patty and cheese, worth $4, with Ann's Token. Every card in a pile has the Order NEW.
"""

from dataclasses import replace

import pytest

from burgernight.core.errors import IllegalMove
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.state import CHANCE
from burgernight.core.text import say
from burgernight.games.cards.deck.contents import Card, Deck, slug
from burgernight.games.cards.game import CARDS, bundled_deck
from burgernight.games.cards.rules import flow
from burgernight.games.cards.rules.house_rules import CardRules
from burgernight.games.cards.rules.mat import read_space
from burgernight.games.cards.rules.piles import ShowTop
from burgernight.games.cards.rules.state import CardsState
from burgernight.games.cards.rules.tabletop import NONE, Tabletop
from burgernight.games.cards.rules.turn import BEGIN_TURN

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]
KINDS = {"P": "patty", "C": "cheese", "L": "lettuce", "T": "tomato"}
NEW = "LT$3"
TALL = "T T T T T T T T"


def cells(mat):
    """What a drawing of the mat has in each space, such as {"2.1": "PC$4"}."""
    rows = enumerate(mat.strip().splitlines(), 1)
    return {f"{track}.{row}": cell for row, line in rows for track, cell in enumerate(line.split(), 1) if cell != "."}


def in_row(row, line):
    """A mat with only this line, in this row."""
    return ".\n" * (row - 1) + line


def _card(side, order=NEW):
    recipe, value = order.split("$")
    return Card(KINDS[side[0]], int(side[1:] or 0), order, [KINDS[letter] for letter in recipe], int(value))


class Diner:
    """The start of `first`'s turn. `held` and `hands` have an entry for each seat, as far as they go."""

    def __init__(
        self,
        mat,
        *,
        held=(),
        hands=(),
        piles=(TALL, TALL, TALL),
        special_deck="overtime " * 6,
        used="",
        amounts=None,
        dollars=(),
        seats=2,
        first="Ann",
        rules=None,
    ):
        self._piles = [pile.split() for pile in piles]
        orders = {space: cell.partition("@") for space, cell in cells(mat).items()}
        cards = [_card("P", order) for order, _, _ in orders.values()]
        # A spare card of each kind lies in the discard pile, so that every recipe can be written.
        cards += [_card(side) for side in [*" ".join(piles).split(), *"".join(held), *KINDS]]
        every_special = " ".join([*hands, special_deck, used]).split()
        specials = [
            replace(each, copies=every_special.count(slug(each.name)), amount=(amounts or {}).get(slug(each.name), 1))
            for each in bundled_deck().specials
        ]
        self._deck = Deck(cards, specials)
        table = Tabletop(self._deck, seats, CardRules(CARDS.read_rules(seats, rules or {})))
        self._lay_out(table, orders, held)
        table.dollars[: len(dollars)] = dollars
        table.seat = NAMES.index(first)

        counts = [self._count_specials(hand) for hand in [*hands, *[""] * (seats - len(hands))]]
        table.hand_sizes = [sum(hand) for hand in counts]
        table.used_specials = self._count_specials(used)
        table.special_deck_size = len(special_deck.split())
        start = CardsState(table, counts, self._count_specials(special_deck))
        table.agenda.add(BEGIN_TURN)
        flow.advance(start)

        setup = replace(CARDS, start=lambda _: start.copy()).setup(seats)
        self.match = Match(setup, [Player(name) for name in NAMES[:seats]])
        self.log = []

    def _lay_out(self, table, orders, held):
        table.unseen_faces = [0] * len(table.unseen_faces)
        for pile, sides in enumerate(self._piles):
            table.resize_pile(pile, len(sides))
            table.tops[pile] = self._face(sides[0]) if sides else NONE
            for side in sides[1:]:
                table.unseen_faces[self._face(side)] += 1
        table.unseen_count = sum(table.unseen_faces)
        table.last_round = not all(self._piles)
        for card, (place, (_, _, owner)) in enumerate(orders.items()):
            table.put(read_space(place), card, NAMES.index(owner) if owner else NONE)
            table.order_seen[card] = True
        for seat, letters in enumerate(held):
            for letter in letters:
                table.gain(seat, self._deck.kinds.index(KINDS[letter]), 1)

    def _face(self, side):
        return self._deck.card_face[self._deck.cards.index(_card(side))]

    def _count_specials(self, names):
        return [names.split().count(slug(special.name)) for special in self._deck.specials]

    def play(self, moves):
        """Actions, with commas between them. Chance follows the piles as they were drawn."""
        for move in moves.split(","):
            self._make(move)
            while self.match.state.actor == CHANCE:
                self._make(self.match.state.outcome_text(self._next_outcome()))
        return self

    def _next_outcome(self):
        state = self.match.state
        if isinstance(state.table.step, ShowTop):
            pile = state.table.step.pile
            return self._face(self._piles[pile][-state.table.piles[pile]])
        return state.chance_outcomes()[-1][0]

    def _make(self, move):
        self.log += [say(self.match.state.describe(note, None), NAMES) for note in self.match.play(move)]

    def refusal(self, move):
        with pytest.raises(IllegalMove) as caught:
            self.match.play(move)
        return say(caught.value.reason, NAMES)

    def __getitem__(self, field):
        return self.view(None)[field]

    def view(self, name):
        return self.match.state.view(name and NAMES.index(name)).to_json()

    def legal(self, verb=""):
        state = self.match.state
        return sorted(text for text in map(state.action_text, state.legal_actions()) if text.startswith(verb))

    def held(self, name="Ann"):
        kinds = self["players"][NAMES.index(name)]["ingredients"]
        return "".join(letter * kinds.count(kind) for letter, kind in KINDS.items())

    def hand(self, name="Ann"):
        return [special["id"] for special in self.view(name)["hand"]]

    def tokens(self, name="Ann"):
        return self["players"][NAMES.index(name)]["tokens"]

    @property
    def mat(self):
        return {
            order["space"]: order["name"] + ("" if order["owner"] is None else f"@{NAMES[order['owner']]}")
            for order in self["orders"]
        }

    @property
    def pile_sizes(self):
        return [pile["size"] for pile in self["piles"]]

    @property
    def dollars(self):
        return self.match.state.scores()

    @property
    def active(self):
        return None if self.match.state.over else NAMES[self["active"]]

    @property
    def winners(self):
        return [NAMES[seat] for seat in self.match.winners()]
