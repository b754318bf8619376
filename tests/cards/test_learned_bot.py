"""`level7`, the bot that plays by a network."""

import subprocess
import sys

import numpy as np
import pytest

import burgernight as bn
from burgernight.core.loop import play_out
from burgernight.core.rng import Rng
from burgernight.games.cards.bots.network.judge import judge_for
from burgernight.games.cards.bots.network.layers import WEIGHTS, bundled_network
from burgernight.games.cards.deck.contents import EFFECT_NAMES, EFFECTS_WITHOUT_AMOUNT, MAX_AMOUNT, MAX_VALUE
from burgernight.games.cards.game import CARDS, bundled_deck
from burgernight.lab.training.trial import against_normal
from tests.cards.diner import Diner

CARD_FACES = bundled_deck().to_json()["cards"]
STRONGEST = [
    {"name": name, "effect": name, "amount": 1 if name in EFFECTS_WITHOUT_AMOUNT else MAX_AMOUNT, "copies": 3}
    for name in EFFECT_NAMES
]
ODD_DECKS = {
    "no Specials": {"cards": CARD_FACES[::3], "specials": []},
    "the strongest Specials": {"cards": CARD_FACES[::3], "specials": STRONGEST},
    "nothing pays": {"cards": [card | {"value": 0} for card in CARD_FACES[::3]], "specials": []},
    "one card": {
        "cards": [{"ingredient": "rice", "track": None, "order": "Bowl", "recipe": ["rice"], "value": MAX_VALUE}] * 40,
        "specials": STRONGEST[:2],
    },
}


def choice(state):
    return state.action_text(CARDS.bot("level7", Rng(0)).choose(state.view(state.actor)))


def estimates(state):
    return judge_for(state.table).weigh(bundled_network(), [state]).estimates


def decisions(setup, seed):
    """Each position of a game between `normal` bots."""
    state, rng = setup.start(), Rng(seed)
    state.settle(rng)
    while not state.over:
        yield state.copy()
        state.push(CARDS.bot("normal", rng).choose(state.view(state.actor)))
        state.settle(rng)


def test_it_beats_normal_and_would_not_with_spoiled_weights():
    network = bundled_network()
    spoiled = network._replace(first=np.roll(network.first, 1, axis=0))
    assert against_normal(network, CARDS.setup(2), 20).lead > 4
    assert against_normal(spoiled, CARDS.setup(2), 6).lead < 0


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 1_000_000


@pytest.mark.parametrize("seats", [2, 5])
def test_no_estimate_changes_when_only_hidden_cards_do(seats):
    changed = 0
    for state in decisions(CARDS.setup(seats), 1):
        twin = state.view(state.actor).sample(Rng(state.turn))
        changed += twin.hands != state.hands
        assert np.array_equal(estimates(twin).chances, estimates(state).chances)
    assert changed > 50


def test_it_goes_by_what_cards_do_and_not_by_their_names():
    def renamed(kind):
        return kind[::-1]

    cards = [
        card | {"ingredient": renamed(card["ingredient"]), "recipe": [renamed(kind) for kind in card["recipe"]]}
        for card in CARD_FACES
    ]
    deck = bundled_deck().to_json()
    twin = CARDS.setup(3, deck={"cards": cards, "specials": deck["specials"][::-1]}).start()
    state, rng = CARDS.setup(3).start(), Rng(2)
    assert [renamed(kind) for kind in state.table.deck.kinds] != twin.table.deck.kinds
    while state.actor < 0:
        outcome = state.outcome_at(rng.below(state.ticket_count()))
        words = state.outcome_text(outcome).split()
        if words[0] == "card":
            words[1] = renamed(words[1])
        state.push(outcome)
        twin.push(twin.read_move(" ".join(words)))
    assert np.allclose(np.sort(estimates(twin).chances), np.sort(estimates(state).chances), atol=1e-4)


def test_in_the_last_turn_it_serves_the_order_that_wins():
    diner = Diner(
        "PC$2@Bo PL$4@Bo . .", held=["", "PCL"], piles=["T T", "T T", ""], dollars=[5, 0], first="Bo", special_deck=""
    )
    while not diner.match.state.over:
        diner.play(choice(diner.match.state))
    assert diner.match.state.scores() == [5, 6]


def test_a_rival_who_resigned_has_no_chance():
    state = Diner("PC$2 PL$4 . .", dollars=[0, 30, 0], seats=3).match.state
    assert estimates(state).chances[1].min() > 0.9
    state.resign(1)
    assert estimates(state).chances[1].max() == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("deck", ODD_DECKS)
def test_it_finishes_a_game_with_an_odd_deck(deck):
    state = CARDS.setup(3, {"tokens": 3, "reserving": "any"}, ODD_DECKS[deck]).start()
    state.resign(0)
    play_out(state, [CARDS.bot("level7", Rng(0))] * 3, Rng(1))
    assert state.over
    assert state.fault() == ""


def test_the_library_has_it():
    view = bn.Game("cards", 2, seed=1).view(0)
    assert bn.load_bot("level7").choose(view) in view.legal_moves


def test_it_is_made_without_numpy():
    program = "from burgernight.games import GAMES; assert GAMES['cards'].bot('level7', None).slow"
    subprocess.run([sys.executable, "-c", f"import sys; sys.modules['numpy'] = None; {program}"], check=True)
