"""The searching bot."""

from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.games.cards.bots.learned import ExpertCardsBot
from burgernight.games.cards.game import CARDS, bundled_deck
from tests.cards.diner import NAMES

SHORT_DECK = {**bundled_deck().to_json(), "cards": bundled_deck().to_json()["cards"][::3]}


def played(levels, seed, deck=SHORT_DECK):
    match, rng = Match(CARDS.setup(len(levels), deck=deck), [Player(name) for name in NAMES[: len(levels)]]), Rng(seed)
    match.settle(rng)
    while not match.state.over:
        match.push(CARDS.bot(levels[match.state.actor], rng).choose(match.state.view(match.state.actor)))
        match.settle(rng)
    return match


def test_a_budget_in_iterations_repeats_exactly():
    def game():
        state = CARDS.setup(2, deck=SHORT_DECK).start()
        return play_out(state, [ExpertCardsBot(Rng(seat), 20) for seat in range(2)], Rng(1)), state.view(0).to_json()

    assert game() == game()


def test_with_no_time_left_it_plays_as_level7_does():
    state, expert = CARDS.setup(2).start(), ExpertCardsBot(Rng(1), 10**9)
    expert.seconds = 0
    state.settle(Rng(1))
    assert expert.choose(state.view(0)) == CARDS.bot("level7", Rng(1)).choose(state.view(0))
