"""Drawing two Ingredients: one at a time, each from the top of any pile."""

from tests.cards.diner import Diner

MAT = "PC$4@Ann"


def test_the_second_card_is_picked_after_the_first_is_seen_to_go():
    game = Diner(MAT, piles=["P C T", "L T", "T T"]).play("draw 1")
    assert (game.held(), game["piles"][0]["ingredient"]) == ("P", "cheese")
    assert (game.play("draw 1").held(), game.pile_sizes, game["actions_left"]) == ("PC", [1, 2, 2], 1)


def test_from_two_piles():
    assert Diner(MAT, piles=["P C", "L T", "T T"]).play("draw 2, draw 1").held() == "PL"


def test_nothing_else_happens_in_the_middle_of_a_draw():
    game = Diner("P$2@Ann C$2", held=["P"], hands=["rush-delivery big-spender"]).play("draw 1")
    assert game.legal() == ["draw 1", "draw 2", "draw 3"]


def test_only_from_piles_that_have_cards():
    game = Diner(MAT, piles=["P", "L T", ""])
    assert game.refusal("draw 3") == "That pile is empty."
    assert game.play("draw 1").legal() == ["draw 2"]


def test_the_very_last_card_is_a_draw_of_one():
    game = Diner(MAT, piles=["P", "", ""]).play("draw 1")
    assert (game.held(), game.legal()) == ("P", ["draw special", "move 1.1"])


def test_each_card_under_the_tops_is_equally_likely_to_come_up():
    game = Diner(MAT, piles=["P C", "P C C2", "P T"])
    game.match.play("draw 1")
    state = game.match.state
    chances = {state.outcome_text(outcome): weight for outcome, weight in state.chance_outcomes()}
    assert chances == {"card cheese": 2, "card cheese track 2": 1, "card tomato": 1}
