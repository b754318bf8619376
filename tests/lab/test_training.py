"""Training the card bot's network."""

import numpy as np
import pytest

from burgernight.core.rng import Rng
from burgernight.games.cards.bots.network.layers import Network, bundled_network, read_network
from burgernight.games.cards.game import CARDS, bundled_deck
from burgernight.lab.training.fitting import Fitter, LessonStore, gradient, new_network
from burgernight.lab.training.self_play import Lessons, self_play
from burgernight.lab.training.training import train
from burgernight.lab.training.variety import some_setup

SHORT_DECK = {**bundled_deck().to_json(), "cards": bundled_deck().to_json()["cards"][::3]}


@pytest.fixture(scope="module")
def lessons():
    return self_play(bundled_network(), CARDS.setup(3, deck=SHORT_DECK), 2, 0.5, Rng(1))


def test_the_gradient_is_the_slope_of_the_loss(lessons):
    random = np.random.default_rng(1)
    network = Network(*(weights.astype(float) for weights in new_network(lessons.features.shape[-1], random)))
    for name, slope in gradient(network, lessons)[1]._asdict().items():
        nudge = 1e-3 * slope / np.linalg.norm(slope)
        up, down = (network._replace(**{name: getattr(network, name) + way * nudge}) for way in (1, -1))
        rise = (gradient(up, lessons)[0] - gradient(down, lessons)[0]) / 2
        assert rise == pytest.approx((slope * nudge).sum(), rel=0.02), name


def test_the_last_lesson_is_the_result_of_its_game(lessons):
    assert np.array_equal(lessons.totals[-1], lessons.money[-1])
    assert lessons.money[-1, lessons.chances[-1].argmax()] == lessons.money[-1].max()
    assert np.allclose(lessons.chances.sum(1), 1, atol=1e-4)


def test_fitting_lowers_the_loss(lessons):
    network = new_network(lessons.features.shape[-1], np.random.default_rng(1))
    fitter = Fitter(network)
    for _ in range(50):
        fitter.step([lessons], 2e-3)
    assert gradient(fitter.smoothed, lessons)[0] < 0.9 * gradient(network, lessons)[0]


def test_a_store_keeps_the_latest_lessons():
    batches = [Lessons(*[np.arange(first, first + 3.0)[:, None]] * 4) for first in (0, 3, 6, 9)]
    store = LessonStore(4, batches[0])
    for batch, kept in zip(batches, [{1, 2}, {3, 4, 5}, {5, 6, 7, 8}, {8, 9, 10, 11}], strict=True):
        store.add(batch)
        assert set(store.draw(100, np.random.default_rng(1)).money.flat) == kept


def test_a_seed_gives_the_same_weights_again(tmp_path):
    one, same, other = (list(train(seed, rounds=2, games=1))[-1].network for seed in (1, 1, 2))
    one.save(tmp_path / "weights.npz")
    assert all(map(np.array_equal, read_network(tmp_path / "weights.npz"), same))
    assert not np.array_equal(one.first, other.first)


def test_it_learns_with_many_decks_and_house_rules():
    rng = Rng(1)
    setups = [some_setup(2, rng) for _ in range(40)]
    assert len({tuple(setup.deck.supply) for setup in setups}) > 5
    assert len({tuple(setup.rules.items()) for setup in setups}) > 5
