"""A turn that ends on 50 or more gives everyone one more turn, and whoever started it plays last."""

from tests.dice.kitchen import BUST, SIX, THREE, ZERO, Kitchen


def test_49_is_not_enough():
    assert Kitchen(totals=[46, 0]).play(THREE)["stage"] == "main"


def test_points_count_only_when_the_turn_ends():
    game = Kitchen(totals=[47, 0]).play("126")
    assert game["stage"] == "main"
    assert game.play("stop")["stage"] == "final_round"
    assert game.log[-1] == "Ann has reached 50. The final round begins!"


def test_it_does_not_matter_how_the_turn_ended():
    game = Kitchen(totals=[48, 0], noted_points="safe").play("123 456 123 456 122 222")
    assert (game["sheet"][0][2], game["stage"]) == (True, "final_round")


def test_everyone_has_one_more_turn_and_the_starter_is_last():
    game = Kitchen(totals=[0, 47, 0]).play(ZERO).play(THREE)
    assert game.order_of_play(THREE, BUST, ZERO) == "Cy Ann Bo"
    assert (game.active, game.winners) == (None, ["Bo"])
    assert game.refusal("roll") == "The game is over."


def test_passing_the_target_in_the_final_round_starts_no_other():
    game = Kitchen(totals=[47, 49]).play(THREE)
    assert game.order_of_play(SIX, THREE) == "Bo Ann"
    assert (game["totals"], game.winners) == ([53, 55], ["Bo"])


def test_the_starter_can_win_the_lead_back():
    assert Kitchen(totals=[47, 49]).play(f"{THREE} {THREE} {THREE}").winners == ["Ann"]


def test_the_table_says_how_many_points_take_the_lead():
    game = Kitchen(totals=[47, 41])
    assert game["points_to_lead"] is None
    assert game.play(THREE)["points_to_lead"] == 10
