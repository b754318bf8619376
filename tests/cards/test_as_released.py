"""Seeded random games give the release's action numbers, observations, moves and events."""

import hashlib
import json

import pytest

from burgernight.core.encoding import Cells
from burgernight.core.rng import Rng
from burgernight.games.cards.game import CARDS
from burgernight.games.cards.show.encoding import CardsEncoding


def digest_of_games(seats):
    digest, rng = hashlib.sha256(), Rng(seats)
    for _ in range(3):
        state = CARDS.setup(seats).start()
        encoding = CardsEncoding(state)
        state.notes = []
        state.settle(rng)
        while not state.over:
            row, action = Cells(encoding.size), state.random_action(rng)
            encoding.write(state.view(state.actor), row)
            cells = b"".join(row[cell].to_bytes(4, "little", signed=True) for cell in range(encoding.size))
            digest.update(cells + repr((state.legal_actions(), state.action_text(action))).encode())
            state.push(action)
            state.settle(rng)
        events = [state.describe(note, 0) for note in state.notes]
        # The release did not name the amount of a fine.
        assert {event.pop("count") for event in events if event["key"] == "cards.fined"} <= {1}
        digest.update(json.dumps(events, sort_keys=True).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize(("seats", "released"), [(2, "5f23788f157767d7"), (5, "a0c2b3e4867a0a3c")])
def test_play_is_as_released(seats, released):
    assert digest_of_games(seats) == released
