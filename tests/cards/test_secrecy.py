"""Following a game from its public moves gives each seat its true View."""

import pytest

from burgernight.cli.joining.followed_game import FollowedGame
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.games.cards.game import CARDS


def seen(view):
    sample = view.sample(Rng(0))
    return view.to_json(), view.legal_actions, sample.hands, sample.special_deck, sample.table.unseen_faces


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_view_is_the_true_one_through_undos_and_a_resignation(seed):
    rng, seats = Rng(seed), 2 + seed % 4
    setup = CARDS.setup(seats, {"deck_copies": 1 + (seed == 3)})
    match = Match(setup, [Player(str(seat)) for seat in range(seats)])
    followed = FollowedGame(CARDS, seats, {"rules": setup.rules, "rules_version": setup.rules_version})
    bot = CARDS.bot("normal" if seed % 2 else "random", rng)
    match.settle(rng)
    while not match.state.over:
        if match.state.turn == 5:
            match.resign(1)
        true = match.state.view(match.state.actor)
        public = {
            "moves": [CARDS.secrecy.public(move) for move in match.moves],
            "resignations": [each._asdict() for each in match.resignations],
        }
        assert seen(followed.view(public, true.seat, true.to_json())) == seen(true)
        if match.can_undo() and match.state.turn in (3, 5) and rng.below(4) == 0:
            match.undo()
        else:
            match.push(bot.choose(true))
            match.settle(rng)
