"""Each level of bot beats the one below it."""

import pytest

from burgernight.core.errors import BadInput
from burgernight.core.loop import play_out
from burgernight.core.rng import Rng
from burgernight.games import GAMES


@pytest.mark.parametrize(("better", "worse"), [("normal", "easy"), ("easy", "random")])
@pytest.mark.parametrize(("name", "games"), [("dice", 300), ("cards", 40)])
def test_the_better_bot_wins_clearly_more_than_half(name, games, better, worse):
    game, rng, wins = GAMES[name], Rng(1), 0
    for number in range(games):
        state, seat = game.setup(2).start(), number % 2
        play_out(state, [game.bot(better if each == seat else worse, rng) for each in (0, 1)], rng)
        wins += state.winners() == [seat]
    two_standard_deviations = games**0.5
    assert wins > games / 2 + two_standard_deviations


def test_an_unknown_bot_is_refused_with_the_known_ones():
    with pytest.raises(BadInput, match=r"There is no bot 'hard'\. The bots are: random, easy, normal"):
        GAMES["dice"].bot("hard", Rng(1))
