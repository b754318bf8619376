"""The last round, and who wins."""

import pytest

from burgernight.core.rng import Rng
from burgernight.games.cards.game import CARDS
from tests.cards.diner import TALL, Diner

MAT = "PC$4@Ann PL$4@Bo"
ONE_CARD_LEFT = ["P", TALL, TALL]


def last_turn(**position):
    return Diner(MAT, piles=["", TALL, TALL], seats=3, first="Cy", **position)


@pytest.mark.parametrize(("first", "still_to_play"), [("Ann", ["Bo", "Cy"]), ("Bo", ["Cy"]), ("Cy", [])])
def test_play_goes_on_to_the_player_on_the_first_players_right(first, still_to_play):
    game = Diner(MAT, piles=ONE_CARD_LEFT, seats=3, first=first).play("draw 1, draw 2, draw special")
    assert "Pile 1 has run out: last round! The game ends after Cy's turn." in game.log
    after = [game.play(f"move 1.{row + 1}").active for row in range(len(still_to_play) + 1)]
    assert after == [*still_to_play, None]
    assert game.refusal("draw 2") == "The game is over."


def test_a_pile_with_one_card_has_not_run_out():
    assert Diner(MAT, piles=ONE_CARD_LEFT, first="Bo").play("draw 2, draw 2, move 1.1").active == "Ann"


def test_a_pile_emptied_by_laying_an_order_counts():
    assert Diner(MAT, piles=["P", "T C4 T T", TALL]).play("draw 2, lay 1")["last_round"]
    assert Diner("", piles=ONE_CARD_LEFT).play("lay 1")["last_round"]


def test_a_second_empty_pile_does_not_lengthen_the_game():
    game = Diner(MAT, piles=["P", "C", TALL]).play("draw 1, draw 3, move 1.1, draw 2, draw 3, move 1.2")
    assert (game.active, game.held("Bo")) == (None, "CT")


def test_the_last_turn_has_its_passing_of_time():
    game = Diner(".\n.\n.\n.\nP$2@Ann", piles=["", "", ""], dollars=[5, 5], held=["", "P"], first="Bo")
    assert (game.play("move 1.5").dollars, game.winners) == ([4, 5], ["Bo"])


def test_the_last_turn_has_its_clean_up():
    game = last_turn(dollars=[5, 5, 0], held=["P", "P", "TTTTTT"]).play("move 1.1")
    assert (game.active, game.winners) == ("Cy", [])
    assert game.play("give tomato to 0").winners == ["Bo"]


def test_most_dollars_wins_and_unfulfilled_reservations_cost_nothing():
    game = last_turn(dollars=[6, 5, 5], held=["PPP"], hands=["", "overtime"]).play("move 1.1")
    assert (game.dollars, game.winners) == ([6, 5, 5], ["Ann"])


def test_a_tie_goes_to_fewer_ingredients():
    assert last_turn(dollars=[5, 5, 4], held=["PP", "P"], hands=["overtime"]).play("move 1.1").winners == ["Bo"]


def test_then_to_more_specials():
    game = last_turn(dollars=[5, 5, 5], held=["P", "C", "TT"], hands=["", "overtime", "overtime overtime"])
    assert game.play("move 1.1").winners == ["Bo"]


def test_a_tie_on_all_three_is_a_shared_win():
    assert last_turn(dollars=[-1, -2, -1]).play("move 1.1").winners == ["Ann", "Cy"]


def test_the_game_ends_even_if_nobody_ever_draws():
    state, luck = CARDS.setup(3).start(), Rng(1)
    while not state.over and state.turn < 1000:
        state.settle(luck)
        idle = [action for action in state.legal_actions() if not state.action_text(action).startswith(("draw", "ful"))]
        state.push(idle[0])
    assert state.over
    assert state.turn % 3 == 0
