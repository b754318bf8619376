"""A seat that resigns plays on, out of the race."""

import pytest

from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.games.dice.game import DICE
from tests.dice.kitchen import NAMES, SIX, THREE, ZERO, Kitchen


def test_its_total_starts_no_final_round():
    kitchen = Kitchen((48, 0)).resign("Ann").play(SIX)
    assert (kitchen["totals"], kitchen["stage"], kitchen.active) == ([54, 0], "main", "Bo")


def test_it_is_never_the_lead_to_beat_and_a_final_round_goes_on():
    kitchen = Kitchen((15, 6, 5), target=16, final_round="others").play(THREE).resign("Ann").play(f"{ZERO} 126")
    assert (kitchen["totals"], kitchen["points_to_lead"], kitchen["stopping"]) == ([18, 6, 5], 2, "wins")
    assert kitchen.play("stop").winners == ["Cy"]


def test_those_who_tie_below_it_play_a_tie_break():
    kitchen = Kitchen((12, 9, 9), target=15).play(THREE).resign("Ann")
    assert kitchen.order_of_play(ZERO, ZERO, ZERO, ZERO, THREE) == "Bo Cy Ann Bo Cy"
    assert kitchen.winners == ["Cy"]


def test_under_version_1_they_share_the_win():
    kitchen = Kitchen((12, 9, 9), target=15, rules_version=1).resign("Ann")
    assert kitchen.order_of_play(THREE, ZERO, ZERO, ZERO) == "Ann Bo Cy Ann"
    assert kitchen.winners == ["Bo", "Cy"]


def tie_break():
    """Ann, Bo and Cy are tied at 12, and Ann is to play."""
    kitchen = Kitchen((12, 12, 12, 0), target=12, final_round="others").play(" ".join([ZERO] * 4))
    assert (kitchen["stage"], kitchen.active, kitchen["waiting"]) == ("tie_break", "Ann", [1, 2])
    return kitchen


def test_after_a_resignation_in_a_tie_break_the_leaders_are_found_anew_when_that_turn_ends():
    assert tie_break().resign("Bo").order_of_play(ZERO, ZERO, THREE) == "Ann Cy Ann"
    assert tie_break().resign("Ann").order_of_play(SIX, THREE, ZERO) == "Ann Bo Cy"
    assert tie_break().resign("Cy").play(THREE).winners == ["Ann"]


def test_the_last_of_the_rest_wins_when_all_the_tied_resign():
    assert tie_break().resign("Ann").resign("Bo").resign("Cy").play(SIX).winners == ["Di"]


def test_someone_outside_a_tie_break_cannot_cut_it_short():
    assert tie_break().resign("Di").order_of_play(THREE, SIX, ZERO) == "Ann Bo Cy"


def test_with_one_seat_left_the_game_is_played_out():
    kitchen = Kitchen((0, 44)).resign("Ann")
    assert kitchen.order_of_play(SIX, THREE, SIX, THREE, SIX, ZERO) == "Ann Bo Ann Bo Ann Bo"
    assert kitchen.winners == ["Bo"]


def test_with_none_left_it_ends_when_that_turn_does():
    kitchen = Kitchen().play("126").resign("Ann").resign("Bo")
    assert kitchen.active == "Ann"
    assert (kitchen.play("stop").active, kitchen.winners) == (None, [])
    assert Kitchen(rules_version=1).resign("Ann").resign("Bo").play(THREE).active == "Bo"


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_bots_do_not_chase_it(level):
    kitchen = Kitchen((15, 6, 5), target=16, final_round="others").play(THREE).resign("Ann").play(f"{ZERO} 126")
    state = kitchen.match.state
    assert state.action_text(DICE.bot(level, Rng(0)).choose(state.view(2))) == "stop"


def test_an_undo_does_not_take_it_back():
    kitchen = Kitchen().play("123 146 this").resign("Bo")
    kitchen.match.undo()
    assert (kitchen.legal, kitchen.match.state.in_the_race()) == (["this", "next"], [0])
    assert [each.move for each in kitchen.match.resignations] == [4]


def entered(entries, seats=3):
    """Real dice to 10. An entry such as "-1" is that seat's resignation."""
    match = Match(DICE.setup(seats, {"target": 10}, real_dice=True), [Player(name) for name in NAMES[:seats]])
    for entry in entries.split(", "):
        if entry.startswith("-"):
            match.resign(int(entry[1:]))
        else:
            for move in DICE.companion.moves_for(match.state, entry):
                match.play(move)
    return match


def corrected(match, turn, entries):
    moves, dropped = DICE.companion.corrected(match, turn, entries.split(", "))
    return match.rewritten(moves), dropped


def stages(match):
    return [line[3] for line in match.state.view(None).to_json()["sheet"]]


def test_a_correction_keeps_it_in_its_turn():
    match = entered("points 3, points 3, points 3, 126, -0, 123, 456, stop, points 0")
    longer, dropped = corrected(match, 0, "123, 456, stop")
    assert (dropped, longer.state.scores(), set(stages(longer))) == (0, [15, 3, 3], {"main"})
    assert longer.history()[longer.resignations[0].move - 1] == "126"
    shorter, dropped = corrected(match, 3, "points 12")
    assert (dropped, shorter.state.scores(), set(stages(shorter))) == (0, [15, 3, 3], {"main"})


def test_a_correction_does_not_bring_it_forward():
    match, _ = corrected(entered("points 3, points 3, -0, points 3"), 0, "points 12")
    assert stages(match) == ["main", "final_round", "final_round"]


def test_a_correction_that_ends_the_game_sooner_keeps_it_and_breaks_the_tie():
    match, dropped = corrected(entered("points 3, points 6, points 6, points 0, points 0, -0"), 0, "points 12")
    assert (dropped, match.resigned, match.state.actor) == (1, [0], 1)
    assert match.state.view(None).to_json()["stage"] == "tie_break"


def test_taking_back_passes_over_what_the_bot_played_and_keeps_it():
    match = entered("points 3, 126, stop, -2, 126, stop")
    back = match.rewritten(DICE.companion.without_last_entry(match))
    assert (back.moves, back.state.in_the_race()) == (["points 3", "roll", "126"], [0, 1])
