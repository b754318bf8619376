"""The house rules of the card game."""

import json

import pytest

from burgernight import Game
from burgernight.core.errors import BadInput
from burgernight.core.rng import Rng
from burgernight.core.text import catalogue, say
from burgernight.games.cards.coach.words import explain
from burgernight.games.cards.game import CARDS, bundled_deck
from burgernight.games.cards.rules.house_rules import TIPS
from burgernight.games.cards.show.words import tip_words
from tests.cards.diner import NAMES, Diner, in_row

FREE_ORDERS = "P$4 C$4 L$4 T$4"


def advised(game):
    state = game.match.state
    return state.action_text(CARDS.bot("normal", Rng(0)).choose(state.view(state.actor)))


def coach_says(game, move):
    state = game.match.state
    return say(explain(state.view(state.actor), state.read_move(move)).why, NAMES)


@pytest.mark.parametrize("row", [1, 2, 3, 4, 5])
@pytest.mark.parametrize(
    ("tip", "shown", "dollars", "specials", "task"),
    [
        ("two_dollars", "dollars", 2, 0, "main"),
        ("two_specials", "two_specials", 0, 2, "main"),
        ("choice", "choice", 0, 0, "tip"),
        ("one_special", "one_special", 0, 1, "main"),
        ("none", "none", 0, 0, "main"),
    ],
)
def test_any_row_can_have_any_tip(row, tip, shown, dollars, specials, task):
    game = Diner(in_row(row, "P$4@Ann"), held=["P"], rules={f"tip_{row}": tip}).play(f"fulfil 1.{row}")
    assert (game.dollars, len(game.hand()), game["task"]) == ([4 + dollars, 0], specials, task)
    assert game["tips"][row - 1] == shown
    assert shown in game["tip_amounts"]


@pytest.mark.parametrize("name", ["two_dollars", "two_specials", "choice", "one_special"])
def test_a_tips_label_gives_its_amounts(name):
    assert catalogue()[f"rule.cards.tip.{name}"] == tip_words(TIPS[name].to_json()).replace("cards", "Ingredients")


@pytest.mark.parametrize("limit", [3, 9])
def test_hand_limit(limit):
    def after_a_turn(held):
        return Diner("C$4@Bo", held=["P" * held], rules={"hand_limit": limit}).play("move 1.1")

    assert after_a_turn(limit).active == "Bo"
    game = after_a_turn(limit + 1)
    assert (game["task"], game["to_give"], game["hand_limit"]) == ("give", 1, limit)
    assert game.refusal("draw 1").startswith(f"You hold more than {limit} Ingredients.")


@pytest.mark.parametrize(("tokens", "told"), [(1, "Your Token is on an Order."), (3, "Your 3 Tokens are on Orders.")])
def test_any_reserving_goes_as_far_as_the_tokens(tokens, told):
    game = Diner(FREE_ORDERS, rules={"tokens": tokens, "reserving": "any"})
    for track in range(1, tokens + 1):
        game.play(f"reserve {track}.1")
        assert not game["must_reserve"]
    assert game.tokens() == 0
    assert game.refusal("reserve 4.1").startswith(told)


def test_more_tokens_still_allow_one_reservation_a_turn():
    game = Diner(FREE_ORDERS, rules={"tokens": 3}).play("reserve 1.1")
    assert (game.tokens(), game.legal("reserve")) == (2, [])


@pytest.mark.parametrize(
    ("fine", "told", "coached"),
    [(0, "walks out.", "walks out before Bo can serve them."), (3, "and Bo pays $3.", "and Bo pays $3.")],
)
def test_fine(fine, told, coached):
    game = Diner(in_row(5, "P$4@Bo C$4@Ann"), rules={"fine": fine})
    assert coach_says(game, "move 1.5").endswith(coached)
    game.play("move 1.5")
    assert (game.dollars, game.tokens("Bo"), game["fine"]) == ([0, -fine], 2, fine)
    assert game.log[0].endswith(told)


class TestOnePile:
    def game(self, mat="PC$4@Ann", **position):
        return Diner(mat, rules={"drawing": "one_pile"}, **position)

    def test_the_second_card_comes_from_the_same_pile(self):
        game = self.game().play("draw 2")
        assert game.legal() == ["draw 2"]
        assert game.refusal("draw 1").endswith("Take the second from pile 2.")

    def test_or_from_another_once_it_is_empty(self):
        assert self.game(piles=["P", "L T", "T T"]).play("draw 1").legal() == ["draw 2", "draw 3"]

    def test_a_new_order_in_between_comes_from_any_pile(self):
        game = self.game(piles=["P C2 T T", "L T", "T T"]).play("draw 1")
        assert game.legal() == ["lay 1", "lay 2", "lay 3"]
        assert game.play("lay 3").legal() == ["draw 1"]

    def test_and_may_be_what_empties_the_pile(self):
        assert self.game(piles=["P C2", "L T", "T T"]).play("draw 1, lay 1").legal() == ["draw 2", "draw 3"]

    def test_tips_and_specials_draw_from_any(self):
        game = self.game(in_row(3, "P$4@Ann"), held=["P"], hands=["rush-delivery"], amounts={"rush-delivery": 2})
        game.play("fulfil 1.3, tip ingredients, draw 1, draw 2, play rush-delivery, draw 3, draw 1")
        assert game.held() == "TTTT"


@pytest.mark.parametrize("copies", [2, 3])
def test_copies_are_numbered_deck_after_deck(copies):
    game = Game("cards", 2, rules={"deck_copies": copies}, manual_chance=True)
    for number in (1, 86, 85 * copies, 2):
        game.play(f"order {number}")
    table, one = game._match.state.table, bundled_deck()
    assert [table.deck.cards[table.orders[space]] for space in table.occupied()] == [
        one.cards[n] for n in (0, 0, 84, 1)
    ]
    assert (sum(table.piles), table.special_deck_size) == (85 * copies - 6, 24)
    assert len(json.loads(game.record())["deck"]["cards"]) == 85


def test_more_than_1000_cards_are_refused_with_the_reason():
    def deck(cards):
        stored = bundled_deck().to_json()
        return stored | {"cards": (stored["cards"] * 6)[:cards]}

    assert len(CARDS.setup(2, {"deck_copies": 2}, deck(500)).start().table.deck.cards) == 1000
    with pytest.raises(
        BadInput, match="3 copies of this deck's 334 cards make 1,002, and a game can have at most 1,000"
    ):
        CARDS.setup(2, {"deck_copies": 3}, deck(334))


def test_a_hand_limit_that_puts_every_order_out_of_reach_is_refused():
    stored = bundled_deck().to_json()
    deck = stored | {"cards": [card | {"recipe": ["patty"] * 6} for card in stored["cards"]]}
    assert CARDS.setup(2, {"hand_limit": 4}, deck).rules["hand_limit"] == 4
    with pytest.raises(BadInput, match="has at most 5 after drawing, and this deck's shortest recipe takes 6"):
        CARDS.setup(2, {"hand_limit": 3}, deck)


def test_a_head_start_is_told_to_all_while_totals_stay_hidden():
    game = Game("cards", 3, rules={"head_start": "0,5,0"}, seed=1)
    state = game._match.state
    assert state.scores() == [0, 5, 0]
    assert [(each["dollars"], each["stack"]) for each in state.view(0).to_json()["players"]][1] == (None, 2)
    assert [words for words in map(str, game.events) if "head start" in words] == ["Seat 1 has a head start of $5."]


@pytest.mark.parametrize(("rules", "best"), [({}, "fulfil 1.1"), ({"tip_1": "none"}, "fulfil 2.4")])
def test_a_bot_goes_by_this_tables_tips(rules, best):
    assert advised(Diner("P$4@Ann\n.\n.\n. P$4@Ann", held=["P"], rules=rules)) == best


def test_the_coach_promises_no_tip_where_there_is_none():
    game = Diner("P$4@Ann", held=["P"], rules={"tip_1": "none"})
    assert coach_says(game, "fulfil 1.1") == "P$4 pays $4, and frees a Token."


def test_own_bots_and_the_terminal_are_told_the_rules():
    rules = {"hand_limit": 7, "fine": 3, "tip_2": "none", "drawing": "one_pile"}
    view = Game("cards", rules=rules, seed=1).view(0)
    assert (view.hand_limit, view.fine, view.tips[:2]) == (7, 3, ("dollars", "none"))
    told = CARDS.display().help(CARDS.setup(2, rules).start().view(None))
    assert [words for words in ("at most 7 Ingredients", "the Order $3", "from one pile") if words not in told] == []


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        *[("tip_1", "dollars"), ("hand_limit", 2), ("hand_limit", 10), ("tokens", 0), ("tokens", 4), ("fine", -1)],
        *[("fine", 4), ("deck_copies", 0), ("deck_copies", 4), ("reserving", "two"), ("drawing", "any")],
    ],
)
def test_other_values_are_refused(rule, value):
    with pytest.raises(BadInput, match=f"The house rule '{rule}' must be"):
        CARDS.setup(2, {rule: value})


def test_the_coach_names_the_amounts_of_the_tip_on_offer():
    game = Diner(in_row(1, "P$4@Ann"), held=["P"], rules={"tip_1": "choice"}).play("fulfil 1.1")
    assert coach_says(game, "tip dollar") == "A sure $1 is worth more than 2 more Ingredients here."
