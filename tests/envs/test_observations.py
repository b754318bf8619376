import re
from pathlib import Path

import numpy as np
import pytest

from burgernight.core.encoding import Cells
from burgernight.core.episode import payoffs
from burgernight.core.rng import Rng
from burgernight.envs.env_spec import EnvSpec, floats_of
from burgernight.games.cards.show.encoding import CardsEncoding
from tests.cards.diner import Diner, in_row
from tests.conformance import Playthrough
from tests.dice.kitchen import BUST, SIX, TWELVE_CLOSED, Kitchen
from tests.envs.tables import SUBJECTS

MANUAL = Path(__file__).parents[2] / "docs" / "environments.md"


def seen(table, seat):
    """The fields that are not all zeros. One with many cells comes as the places of its numbers."""
    state = table.match.state
    spec = EnvSpec(table.match.setup.game.name, state.seats, None, None)
    if isinstance(table, Diner):
        spec.encoding = CardsEncoding(state)
    return {
        name: field.tolist() if field.size < 7 else {(*map(int, at),): field[*at] for at in np.argwhere(field)}
        for name, field in spec.fields(spec.row(state.view(seat))).items()
        if field.any()
    }


def test_a_dice_turn_as_the_next_player_sees_it():
    assert seen(Kitchen(totals=(10, 20, 30)).play(f"{TWELVE_CLOSED} 122 135"), 1) == {
        "seat": [0, 1, 0],
        "active": [0, 0, 1],
        "totals": [20, 30, 10],
        "stage": [1, 0, 0],
        "points": [17],
        "noted": [12],
        "waste": [1],
        "unused": [9],
    }


def test_a_roll_that_waits_for_a_choice():
    fields = seen(Kitchen(open="bun cheese").play("136"), 0)
    assert (fields["open"], fields["unplaced"]) == ([1, 0, 0, 0, 1], [2, 0, 1, 0, 0])


def test_the_final_round_shows_who_waits_and_what_is_still_needed():
    kitchen = Kitchen(totals=(47, 40, 0)).play(f"{SIX} 126")
    fields = seen(kitchen, 1)
    assert (fields["stage"], fields["waiting"], fields["points_to_lead"]) == ([0, 1, 0], [0, 1, 1], [11])
    assert seen(kitchen.play(f"stop {BUST} {BUST}"), 1).keys() == {"seat", "totals", "stage"}


def test_a_card_table_as_the_second_player_sees_it():
    # The kinds are cheese, lettuce, patty and tomato, and space 7 is row 3 of track 2.
    diner = Diner(
        in_row(3, ". PPC$4@Ann"),
        held=("PC", "P"),
        hands=("secret-sauce", "overtime overtime"),
        piles=("C1 T", "L T T", "P"),
        dollars=(300, -2),
    )
    specials = [special.name for special in diner.match.state.table.deck.specials]
    sauce, overtime = specials.index("Secret Sauce"), specials.index("Overtime")
    assert seen(diner.play("play secret-sauce"), 1) == {
        "seat": [0, 1],
        "active": [0, 1],
        "dollars": [-2, 300],
        "ingredients": {(0, 2): 1, (1, 0): 1, (1, 2): 1},
        "free_tokens": [2, 1],
        "hand_sizes": [2, 0],
        "hand": {(overtime,): 2},
        "in_play": {(sauce,): 1},
        "special_deck": [6],
        "pile_sizes": [2, 3, 1],
        "top_kinds": {(0, 0): 1, (1, 1): 1, (2, 2): 1},
        "top_tracks": {(0, 0): 1},
        "unseen": [0, 0, 0, 3],
        "recipes": {(7, 0): 1, (7, 2): 2},
        "values": {(7,): 4},
        "lacking": {(7,): 2},
        "owners": {(7, 1): 1},
        "task": {(7,): 1},
        "due": {(8,): 1},
        "stand_ins": [1],
        "actions_left": [2],
    }
    later = seen(diner.play("pick 2.3, replace patty"), 0)
    assert (later["recipes"], later["focus"], "lacking" in later) == ({(7, 0): 1, (7, 2): 1}, {(7,): 1}, False)
    assert seen(diner.play("fulfil 2.3"), 0)["used_specials"] == {(sauce,): 1}


def test_a_card_turn_shows_what_is_done_and_what_is_due():
    diner = Diner(". PC$2", piles=("T C1 T", "L", "P T"))
    assert seen(diner, 0)["must_reserve"] == [1]
    fields = seen(diner.play("reserve 2.1, draw 1"), 0)
    assert (fields["task"], fields["focus"], fields["due"]) == ({(3,): 1}, {(0,): 1}, {(2,): 1})
    assert (fields["actions_taken"], fields["reserved_old_order"]) == ([1, 0, 0], [1])
    fields = seen(diner.play("lay 2"), 0)
    assert (fields["new_orders"], fields["last_round"]) == ({(0,): 1}, [1])


@pytest.mark.parametrize("name", ["cards", "cards-strong-specials"])
def test_an_observation_tells_no_secret_and_settles_the_legal_actions(name):
    subject, rng, legal = SUBJECTS[name], Rng(1), {}
    spec = EnvSpec("cards", 3, subject.rules, subject.deck)
    for state in Playthrough(subject, 3, 1).states:
        for seat in range(3):
            row = spec.row(state.view(seat)).tobytes()
            assert row == spec.row(subject.shuffle_secrets(state, seat, rng).view(seat)).tobytes()
            assert legal.setdefault(row, state.view(seat).legal_actions) == state.view(seat).legal_actions


@pytest.mark.parametrize("number", [0, 1, 127, 128, 256, 20_000_000, -1, -128, -129])
def test_a_cell_holds_any_count(number):
    cells = Cells(3)
    cells[1] = number
    assert [cells[0], cells[1], cells[2]] == floats_of(cells).tolist() == [0, number, 0]


def test_a_shared_win_is_split():
    diner = Diner("", piles=("", "", ""), dollars=(3, 3, 1), seats=3, first="Cy").play("end")
    assert payoffs(diner.match.state) == [0.25, 0.25, -0.5]


def test_the_manual_lists_every_field_in_order():
    fields = [field.name for game in ("dice", "cards") for field in EnvSpec(game, 2, None, None).encoding.fields]
    chapter = MANUAL.read_text(encoding="utf-8").split("\n## Observations")[1].split("\n## ")[0]
    assert re.findall(r"^\| `(\w+)` \|", chapter, re.MULTILINE) == fields
