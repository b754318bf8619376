"""Drawing Specials, their discard pile, and the empty deck."""

from tests.cards.diner import Diner, in_row

MAT = "PC$4@Ann"


def test_there_is_no_hand_limit_and_hand_sizes_are_public():
    game = Diner(MAT, hands=["queue-jump " * 9]).play("draw special, move 1.1")
    assert (game.active, game.view("Bo")["players"][0]["specials"], game["special_deck"]) == ("Bo", 10, 5)


def test_only_its_owner_learns_which_special_was_drawn():
    game = Diner(MAT, special_deck="table-swap")
    game.match.play("draw special")
    (note,) = game.match.play("special table-swap")
    assert game.match.state.describe(note, 0)["special"] == "Table Swap"
    assert game.hand("Ann") == ["table-swap"]
    for reader, name in [(1, "Bo"), (None, None)]:
        assert "swap" not in str([game.match.state.describe(note, reader), game.view(name)]).lower()


def test_any_number_can_be_played_for_free_before_between_and_after_the_actions():
    rush = "play rush-delivery, draw 1"
    game = Diner(MAT, hands=["rush-delivery " * 3]).play(f"{rush}, draw special, {rush}, draw 2, draw 2, {rush}")
    assert (game.held(), game["used_specials"]) == ("TTTTT", 3)


def test_none_in_the_middle_of_another_card():
    game = Diner(MAT, held=["", "C"], hands=["sticky-fingers rush-delivery"]).play("play sticky-fingers")
    assert game.legal() == ["pick cheese from 1"]


def test_a_card_is_discarded_only_after_it_has_taken_effect():
    game = Diner(MAT, hands=["rush-delivery"]).play("play rush-delivery")
    assert (game.hand(), len(game["in_play"]), game["used_specials"]) == ([], 1, 0)
    assert (game.play("draw 1")["in_play"], game["used_specials"]) == ([], 1)


def test_the_used_ones_become_the_deck_when_a_draw_finds_it_empty():
    game = Diner(MAT, special_deck="overtime", used="queue-jump queue-jump").play("draw special")
    assert (game.hand(), game["special_deck"], game["used_specials"]) == (["overtime"], 0, 2)
    game.play("move 1.1, draw special")
    assert (game.hand("Bo"), game["special_deck"], game["used_specials"]) == (["queue-jump"], 1, 0)
    assert "The used Specials are shuffled into a new deck." in game.log


def test_a_tip_reshuffles_between_its_two_cards():
    game = Diner(in_row(2, MAT), held=["PC"], special_deck="overtime", used="queue-jump").play("fulfil 1.2")
    assert (game.hand(), game.dollars) == (["overtime", "queue-jump"], [4, 0])


def test_with_both_empty_the_action_is_not_available_until_one_is_used():
    game = Diner(MAT, hands=["rush-delivery"], special_deck="")
    assert game.refusal("draw special") == "There are no Specials left to draw."
    assert game.play("play rush-delivery, draw 1, draw special").hand() == ["rush-delivery"]
