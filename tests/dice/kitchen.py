"""Burger Dice positions, written as text. Ann is the first player, and Bo the second."""

import pytest

from burgernight.core.errors import IllegalMove
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.state import CHANCE
from burgernight.core.text import say
from burgernight.games.dice.game import DICE
from burgernight.games.dice.rules.placing import filling_bit

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
FACES = {"patty": 2, "ketchup": 3, "pickle": 4, "cheese": 5}

# Whole turns, by what they score.
ZERO = "166 stop"
THREE = "126 stop"
SIX = "123 456 stop"
BUST = "122 222"
# Two burgers of six and no waste, which leaves three dice unused.
TWELVE_CLOSED = "123 456 123 456"


class Kitchen:
    """`open` is the open burger from the bottom up, such as "bun patty". With it or `waste`, the turn has begun."""

    def __init__(self, totals=(0, 0), open=None, waste=None, rules_version=None, **rules):
        setup = DICE.setup(len(totals), rules, rules_version=rules_version)
        self.match = Match(setup, [Player(name) for name in NAMES[: len(totals)]])
        self.log = []
        state = self.match.state
        state.totals = list(totals)
        if open is not None or waste is not None:
            state.first_roll = False
            state.waste = [2] * (waste or 0)
        if open:
            state.open = sum(filling_bit(FACES[name]) for name in open.split()[1:])

    def play(self, words):
        """Rolls and actions. The action "roll" is implied before each roll."""
        for word in words.split():
            for move in ["roll", word] if word.isdigit() and self.match.state.actor != CHANCE else [word]:
                self.log += [say(self.match.state.describe(note, None), NAMES) for note in self.match.play(move)]
        return self

    def resign(self, name):
        self.match.resign(NAMES.index(name))
        return self

    def refusal(self, move):
        with pytest.raises(IllegalMove) as caught:
            self.match.play(move)
        return str(caught.value)

    def __getitem__(self, field):
        return self.match.state.view(None).to_json()[field]

    @property
    def legal(self):
        state = self.match.state
        return [state.action_text(action) for action in state.legal_actions()]

    @property
    def active(self):
        return None if self.match.state.over else NAMES[self["active"]]

    @property
    def winners(self):
        return [NAMES[seat] for seat in self.match.winners()]

    @property
    def open(self):
        return "" if self["open"] is None else " ".join(["bun", *self["open"]])

    @property
    def burgers(self):
        """The size of each closed burger."""
        return self["closed_scores"]

    @property
    def waste(self):
        return len(self["waste"])

    def order_of_play(self, *turns):
        """Play whole turns, and say who played each."""
        players = []
        for turn in turns:
            players.append(self.active)
            self.play(turn)
        return " ".join(players)
