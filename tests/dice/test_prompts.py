"""What the View says about the stakes, so that no page needs a rule."""

from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.games.dice.game import DICE
from tests.dice.kitchen import THREE, TWELVE_CLOSED, ZERO, Kitchen


def test_safe_points_are_not_at_stake_once_the_dice_run_out():
    assert Kitchen(noted_points="safe").play(TWELVE_CLOSED)["at_stake"] == 12
    assert Kitchen(noted_points="safe").play(f"{TWELVE_CLOSED} 126")["at_stake"] == 0
    assert Kitchen(noted_points="safe").play(f"{TWELVE_CLOSED} 126 126")["at_stake"] == 3
    assert Kitchen().play(f"{TWELVE_CLOSED} 126 126")["at_stake"] == 18


def test_a_stop_is_spoken_of_only_where_one_is_possible():
    kitchen = Kitchen((50, 50), final_round="others").play(f"{ZERO} {ZERO}")
    assert (kitchen["stage"], kitchen["stopping"]) == ("tie_break", None)
    assert [kitchen.play(roll)["stopping"] for roll in ("123", "456")] == ["ties", "leads"]
    assert [kitchen.play(words)["stopping"] for words in ("stop 126", "126", "126")] == ["loses", "ties", "wins"]


def test_each_closed_burger_comes_with_its_score():
    kitchen = Kitchen().play("126 123 156")
    assert (kitchen["closed_scores"], kitchen["fewest_points"]) == ([3], 3)
    assert [kitchen["choice"][way]["points"] for way in ("this", "next")] == [5, 4]
    assert kitchen.play("this")["closed_scores"] == [3, 5]


def test_the_room_in_the_waste_and_the_end_of_the_dice():
    kitchen = Kitchen()
    assert (kitchen["waste_room"], kitchen["can_bust"]) == (4, False)
    assert (kitchen.play("122")["waste_room"], kitchen["can_bust"]) == (3, True)
    assert [Kitchen().play(f"{TWELVE_CLOSED} {more}")["out_of_dice"] for more in ("", "126")] == [False, True]


def test_the_race_says_how_the_active_seat_stands():
    assert Kitchen()["race"] is None
    kitchen = Kitchen((47, 44)).play(THREE)
    races = [tuple(kitchen.play(words)["race"].values()) for words in ("", "126", "126", "126", "stop")]
    assert races == [("needs", 7), ("needs", 4), ("level", 1), ("leads", 0), ("needs", 4)]
    assert Kitchen((47, 0)).play(f"{THREE} {THREE}")["race"] == {"standing": "won", "needs": 0}


def test_a_last_player_who_leads_alone_has_won_and_the_turn_can_be_closed():
    kitchen = Kitchen((47, 0)).play(THREE)
    assert (kitchen["won"], kitchen.match.state.closing_action()) == (False, None)
    assert kitchen.play(THREE)["won"]
    for seed in range(30):
        match = kitchen.match.copy()
        while (action := match.state.closing_action()) is not None:
            match.push(action)
            match.settle(Rng(seed))
        assert (match.winners(), match.moves[len(kitchen.match.moves) :].count("roll")) == ([0], 1)


def test_a_lead_is_no_win_while_a_rival_is_still_to_play():
    kitchen = Kitchen((47, 0, 0), final_round="others").play(THREE).resign("Ann")
    assert not kitchen["won"]
    assert kitchen.resign("Cy")["won"]


def test_with_real_dice_the_won_turn_closes_with_no_roll_and_no_bust():
    match = Match(DICE.setup(2, {"target": 10}, real_dice=True), [Player("Ann"), Player("Bo")])
    for entry in f"{TWELVE_CLOSED} stop {THREE}".split():
        for move in DICE.companion.moves_for(match.state, entry):
            match.play(move)
    match.push(match.state.closing_action())
    assert (match.moves[-1], match.winners()) == ("points 0", [0])
    assert match.state.view(None).to_json()["sheet"][-1] == (0, 0, False, "final_round")
    assert DICE.can_review(match)
    assert DICE.coach().review(match)["graph"][-1]["chances"] == [1, 0]
    assert not DICE.can_review(match.rewritten(["points 12", "points 3", "points 0"]))


def test_no_points_at_all_are_asked_for():
    kitchen = Kitchen()
    kitchen.match.state.rules.real_dice = True
    assert kitchen.refusal("points ") == "Enter the points that the turn scored first."
