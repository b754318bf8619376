"""The searching bot."""

from collections import Counter

import pytest

from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.games.cards.bots.learned import ExpertCardsBot
from burgernight.games.cards.bots.network.judge import judge_for
from burgernight.games.cards.bots.network.layers import bundled_network
from burgernight.games.cards.bots.network.opinions import deep_opinion
from burgernight.games.cards.bots.network.search import Search
from burgernight.games.cards.bots.network.shared_luck import settle
from burgernight.games.cards.game import CARDS, bundled_deck
from tests.cards.diner import NAMES, Diner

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


def test_the_search_overrules_a_first_look_that_throws_the_game_away():
    """Bo trails by $5 in the game's last turn. Only serving the dearer Order wins."""
    piles = ["T T", "T T", ""]
    diner = Diner("PC$2@Bo PL$4@Bo . .", held=["", "PCL"], piles=piles, dollars=[5, 0], first="Bo", special_deck="")
    state, network = diner.match.state, bundled_network()
    judge = judge_for(state.table)
    first = judge.weigh(network, [state])
    losing, winning = (first.options.moves.index((state.read_move(move),)) for move in ("fulfil 1.1", "fulfil 2.1"))
    worth = [{losing: 0.55, winning: 0.5}.get(option, 0) for option in first.offered[0]]
    search = Search(judge, network, state.view(1), first._replace(best=[losing], worth=worth), Rng(1))
    search.run(14)
    assert search.best == winning


def test_no_choice_or_rating_changes_when_only_hidden_cards_do():
    state = played(["normal"] * 3, 1).state_after(60)
    state.settle(Rng(1))
    twin = state.view(state.actor).sample(Rng(2))
    assert twin.hands != state.hands
    assert deep_opinion(twin.view(twin.actor), 30) == deep_opinion(state.view(state.actor), 30)


def test_shared_luck_deals_each_card_as_often_as_it_should_and_the_same_on_any_pile():
    state = CARDS.setup(2).start()
    state.settle(Rng(1))

    def uncovered(pile, luck):
        after = state.copy()
        after.push(state.read_move(f"draw {pile + 1}"))
        settle(after, luck)
        return after.table.tops[pile]

    seen = Counter(uncovered(0, luck) for luck in range(1400))
    for face, count in enumerate(state.table.unseen_faces):
        assert seen[face] / 1400 == pytest.approx(count / state.table.unseen_count, abs=0.02)
    assert all(uncovered(0, luck) == uncovered(2, luck) for luck in range(20))
