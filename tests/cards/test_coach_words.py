"""What the card coach says is true of the table, and marks what it names."""

import pytest

from burgernight.core.rng import Rng
from burgernight.core.text import say
from burgernight.games.cards.coach.words import explain, move_words
from burgernight.games.cards.game import CARDS
from tests.cards.diner import NAMES, Diner, in_row
from tests.conformance import assert_real_text

PILES = ["T L L", "C L L", "L L L"]


def explained(diner, better, worse=None, then=""):
    state = diner.match.state
    view, move, aim, ahead = state.view(state.actor), state.read_move(better), [], state.copy()
    ahead.push(move)
    for text in filter(None, then.split(",")):
        aim.append(ahead.read_move(text))
        ahead.push(aim[-1])
    why, marks = explain(view, move, worse and state.read_move(worse), aim)
    return say(why, NAMES), ", ".join(" ".join(map(str, mark.values())) for mark in marks)


@pytest.mark.parametrize(
    ("mat", "held", "better", "worse", "why", "marks"),
    [
        ("PT$4@Ann", ["P"], "draw 1", None, "The tomato is all that PT$4 still lacks.", "pile 1, order 1.1"),
        (
            "PT$4@Ann",
            [],
            "draw 1",
            "draw 3",
            "PT$4 still lacks tomato. Ann's Orders need no more lettuce.",
            "pile 1, order 1.1",
        ),
        (
            "P$4@Ann PC$4@Bo",
            [],
            "draw 2",
            None,
            "Otherwise Bo could take the cheese for PC$4.",
            "pile 2, order 2.1, player 1",
        ),
        ("P$4@Ann PC$4@Bo", ["", "C"], "draw 2", None, "A later Order may call for cheese.", "pile 2"),
        (
            "TC$4 PPP$9",
            [],
            "reserve 1.1",
            "reserve 2.1",
            "TC$4 pays $4, and what it lacks is on top of the piles: cheese and tomato. PPP$9 lacks 3 Ingredients.",
            "order 1.1, pile 2, pile 1",
        ),
        ("TT$4", [], "reserve 1.1", None, "TT$4 pays $4, and lacks only 2 × tomato.", "order 1.1"),
        (
            "P$4@Ann",
            ["P"],
            "fulfil 1.1",
            "move 1.1",
            "P$4 pays $4 and the tip of row 1, and frees a Token. Ending the turn wastes an action.",
            "order 1.1",
        ),
        (
            in_row(5, "P$4@Ann C$4@Bo"),
            [],
            "move 2.5",
            "move 1.5",
            "The customer for C$4 walks out, and Bo pays $1. Letting P$4 walk out costs Ann $1.",
            "order 2.5, player 1",
        ),
        (in_row(4, "P$4@Ann"), [], "move 1.4", None, "In row 5, P$4 earns a better tip.", "order 1.4"),
    ],
)
def test_a_move_is_explained_by_cards_and_players(mat, held, better, worse, why, marks):
    assert explained(Diner(mat, held=held, piles=PILES), better, worse) == (why, marks)


def special(effect):
    return next(each.name for each in Diner("")._deck.specials if each.effect == effect).lower().replace(" ", "-")


@pytest.mark.parametrize(
    ("effect", "then", "why", "marks"),
    [
        (
            "steal",
            "pick cheese from 1",
            "Take cheese from Bo. Bo needs the cheese for LC$5.",
            "ingredient cheese 1, player 1, order 2.2",
        ),
        ("substitute", "pick 1.1", "PT$4 can be served now for $4, without tomato.", "order 1.1"),
        (
            "swap-orders",
            "pick 1.1,pick 2.2",
            "PT$4 (Ann) goes to row 2 of track 2, and LC$5 (Bo) goes to row 1 of track 1.",
            "order 1.1, order 2.2",
        ),
        (
            "swap-tokens",
            "pick 1.1,pick 2.2",
            "LC$5 pays $5, and what it lacks is on top of the piles: cheese and lettuce. Bo gets PT$4 in exchange.",
            "order 1.1, order 2.2",
        ),
    ],
)
def test_a_special_is_explained_by_its_aim(effect, then, why, marks):
    card = special(effect)
    diner = Diner("PT$4@Ann\n. LC$5@Bo", held=["P", "C"], hands=[card], piles=PILES)
    said, marked = explained(diner, f"play {card}", then=then)
    assert said.startswith(why)
    assert marked.startswith(f"special {card}, {marks}")


@pytest.mark.parametrize(
    ("first", "hand", "why"),
    [
        ("Ann", "", "Bo still has a turn, and this keeps PP$4 and its $4 from them."),
        ("Ann", "overtime", "PP$4 pays $4, and lacks only 2 × patty."),
        ("Bo", "", "PP$4 pays $4, and lacks only 2 × patty."),
    ],
)
def test_an_order_that_is_reserved_too_late_to_serve_is_kept_from_a_rival(first, hand, why):
    diner = Diner("PP$4 C$3 C$3 C$3", hands=[hand], first=first, piles=["T", *PILES[1:]], special_deck="big-spender")
    diner.play("draw 1, draw 2, draw special")
    assert explained(diner, "reserve 1.1")[0] == why


@pytest.mark.parametrize(
    ("mat", "setting", "moves", "why"),
    [
        (
            "PC$4",
            {"held": ["P"], "hands": ["secret-sauce"]},
            ["reserve 1.1"],
            "PC$4 pays $4, and Secret Sauce can stand in for what it lacks: cheese.",
        ),
        (
            "PP$4",
            {"held": ["P", "PP"]},
            ["reserve 1.1"],
            "PP$4 pays $4, and lacks only patty. Bo is even closer to PP$4, and could take it first.",
        ),
        (
            "P$2@Ann C$6",
            {"held": ["PC"]},
            ["reserve 2.1", "fulfil 1.1"],
            "C$6 pays $6, and nothing is missing. Only one Order can be served in a turn, and P$2 pays just $2.",
        ),
        (
            "C$4@Ann\n. P$4@Ann",
            {"held": ["PC"], "rules": {"tip_2": "none"}},
            ["fulfil 1.1", "fulfil 2.2"],
            "C$4 pays $4 and the tip of row 1, and frees a Token. "
            "Only one Order can be served in a turn, and in row 2 P$4 earns a smaller tip.",
        ),
        (
            "PT$4@Ann",
            {"piles": ["T", *PILES[1:]]},
            ["draw 1"],
            "PT$4 still lacks tomato. That empties the pile, which makes this the last round.",
        ),
        (
            "P$4@Ann\n. C$5@Bo",
            {"hands": ["queue-jump"], "rules": {"tip_1": "none"}},
            ["play queue-jump", None, "pick 1.1,pick 2.2"],
            "P$4 (Ann) goes to row 2 of track 2, and C$5 (Bo) goes to row 1 of track 1. "
            "That gives Ann a better tip. Bo is left with a smaller tip.",
        ),
    ],
)
def test_a_reason_says_what_the_move_gains(mat, setting, moves, why):
    assert explained(Diner(mat, **{"piles": PILES, **setting}), *moves)[0] == why


def test_an_ingredient_that_comes_too_late_is_not_said_to_be_needed():
    diner = Diner("P$4@Ann CC$4@Ann LL$3", held=["P"], piles=["T", *PILES[1:]], rules={"tip_1": "none"})
    diner.play("fulfil 1.1, draw 1")
    assert explained(diner, "draw 2")[0].startswith("It is too late for Ann to serve anything more")
    assert explained(diner, "draw 3")[0] == "Otherwise Bo could take the lettuce for LL$3."


def sentences(phrase):
    yield phrase
    for value in phrase.values():
        if isinstance(value, dict):
            yield from sentences(value)


def assert_on_the_table(mark, seen):
    if mark["of"] == "order":
        assert mark["id"] in [order["space"] for order in seen["orders"]]
    elif mark["of"] == "pile":
        assert seen["piles"][int(mark["id"]) - 1]["size"]
    elif mark["of"] == "ingredient":
        assert mark["id"] in seen["players"][mark["seat"]]["ingredients"]
    elif mark["of"] == "special":
        assert mark["id"] in [card["id"] for card in seen["hand"]]


def assert_true(words, seen):
    """Checked against the View's JSON, which the coach does not read."""
    key, me, kind = words["key"].split(".", 2)[2], seen["active"], words.get("ingredient")

    def lacks(seat, order):
        return [each for each, held in zip(order["recipe"], order["held"][seat], strict=True) if not held]

    def own_lack(seat):
        return any(kind in lacks(seat, order) for order in seen["orders"] if order["owner"] == seat)

    def holds_just_enough(seat, order):
        return 0 < seen["players"][seat]["ingredients"].count(kind) <= order["recipe"].count(kind)

    def spelled_out():
        counted = [
            each if isinstance(each, dict) else {"ingredient": each, "number": 1} for each in words["ingredients"]
        ]
        return [each["ingredient"] for each in counted for _ in range(each["number"])]

    other = words.get("other")
    of_an_order = {
        "ready": lambda order: not lacks(me, order) and order["value"] == words["dollars"],
        "lacks.in_sight": lambda order: sorted(lacks(me, order)) == spelled_out(),
        "lacks.many": lambda order: sorted(lacks(me, order)) == spelled_out(),
        "blocks": lambda order: seen["last_round"] and other > me and order["owner"] in (None, other),
        "trade.for": lambda order: order["owner"] == me != other,
        "completes": lambda order: order["owner"] == me and lacks(me, order) == [kind],
        "needed": lambda order: order["owner"] == me and kind in lacks(me, order),
        "laid": lambda order: order["owner"] == me and kind in lacks(me, order),
        "needed.free": lambda order: order["owner"] is None and kind in lacks(me, order),
        "lacks.covered": lambda order: sorted(lacks(me, order)) == spelled_out(),
        "first": lambda order: order["owner"] is None and len(lacks(other, order)) < len(lacks(me, order)),
        "denies": lambda order: order["owner"] in (None, other) and other != me and kind in lacks(other, order),
        "lay.denies": lambda order: order["owner"] == other != me and kind in lacks(other, order),
        "helped": lambda order: order["owner"] == other != me and kind in lacks(other, order),
        "robs": lambda order: order["owner"] == other != me and holds_just_enough(other, order),
        "gave": lambda order: order["owner"] == me and holds_just_enough(me, order),
        "down.fine": lambda order: (order["owner"], order["row"]) == (other, 5),
        "down.free": lambda order: order["owner"] is None,
    }
    if "order" in words:
        named = [order for order in seen["orders"] if order["name"] == words["order"]]
        assert any(map(of_an_order.get(key, bool), named)), words
    if key in ("not_needed", "lay.spare"):
        assert not own_lack(me)
    if key == "give.useless":
        assert not own_lack(other)
    if "special" in words:
        assert words["special"] in [card["name"] for card in seen["hand"]]
    return key


def test_every_move_has_words_that_are_true_of_the_table():
    keys = set()
    for seed, rules in enumerate([{}, {"hand_limit": 3, "fine": 0}, {"tokens": 3, "tip_1": "none"}]):
        state, rng = CARDS.setup(3, rules).start(), Rng(seed)
        bots = [CARDS.bot(level, rng) for level in ("random", "easy", "normal")]
        state.settle(rng)
        while not state.over:
            view = state.view(state.actor)
            seen = view.to_json()
            for action in view.legal_actions:
                why, marks = explain(view, action, rng.pick(view.legal_actions))
                assert_real_text(move_words(view.table, action))
                assert_real_text(why)
                keys |= {assert_true(words, seen) for words in sentences(why)}
                for mark in marks:
                    assert_on_the_table(mark, seen)
            state.push(bots[state.actor].choose(view))
            state.settle(rng)
    assert keys >= {"completes", "needed", "denies", "robs", "gave", "helped", "give.useless", "lay.spare"}
    assert "best" not in keys
