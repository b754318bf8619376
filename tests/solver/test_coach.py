import json

import numpy as np
import pytest

from burgernight.core.errors import BadInput
from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.core.text import catalogue, say
from burgernight.games.dice.coach.rules_of_thumb import best_card, card_lines
from burgernight.games.dice.game import DICE
from burgernight.games.dice.rules.placing import NO_BURGER, open_dice
from burgernight.games.dice.rules.play import FILL_NEXT, FILL_THIS, MAIN_GAME, ROLL, STOP
from burgernight.games.dice.solver.graph import after
from burgernight.games.dice.solver.versus import chances_going_first, perfect_style
from tests.solver.tables import SMALL_GAMES, name, played, positions, solved, table_after

COACH = DICE.coach()


def hint(table):
    return COACH.hint(table.view(table.actor))


def assert_plain(answer, phrases):
    assert json.loads(json.dumps(answer, allow_nan=False)) == answer
    for phrase in phrases:
        assert phrase["key"] in catalogue()
        assert "{" not in say(phrase)


def test_a_hint():
    assert hint(table_after([], "626 135 456 635 135")) == {
        "action": "stop",
        "words": {"key": "dice.do.stop"},
        "why": {"key": "dice.coach.stop", "percent": 44, "count": 12},
        "exact": True,
        "chances": pytest.approx({"roll": 0.5821739023, "stop": 0.6716936818}),
        "bust": pytest.approx(96 / 216),
        "marks": [{"of": "waste"}, {"of": "closed"}],
    }


@pytest.mark.parametrize(
    ("banked", "rolls", "rules", "why"),
    [
        ([], "", {}, "A turn begins with a roll."),
        ([], "126", {}, "The next roll cannot bust."),
        ([], "122", {}, "No burger is closed yet, so there is nothing to lose."),
        ([], "126 122", {}, "A 0.5% chance of a bust is worth taking with 3 points at stake."),
        ([0, 45], "126 126 122 236", {}, "From this far behind, a 33% chance of a bust is worth taking."),
        (
            [21, 47],
            "126 " * 8 + "222 123 146",
            {"final_round": "others"},
            "One point fewer stays under the target, so the final round need not start yet.",
        ),
        ([50], "126 222", {}, "Stopping now loses the game: it takes 48 more points to lead."),
        ([0, 48, 50], "126", {"final_round": "others"}, "Stopping now wins the game."),
        ([0, 47, 50], "126", {"final_round": "others"}, "The next roll cannot bust."),
        ([48, 0], "126 222", {}, "Stopping now starts the final round, which is better than a 44% chance of a bust."),
        (
            [],
            "126 126 126 126 222",
            {"noted_points": "safe", "target": 10, "bust_at": 6},
            "A bust cannot take noted points, so there is nothing to lose.",
        ),
    ],
)
def test_why(banked, rolls, rules, why):
    assert say(hint(table_after(banked, rolls, **rules))["why"]) == why


@pytest.mark.parametrize("seats", [2, 4])
def test_every_position_gets_a_plain_hint_that_is_labelled(seats):
    for table in positions(played(["normal", "random"] * (seats // 2), 5, target=30)):
        if table.legal_actions():
            answer = hint(table)
            assert_plain(answer, [answer["why"]])
            assert answer["exact"] == (seats == 2 or table.stage != MAIN_GAME)
            assert list(answer["chances"]) == [table.action_text(action) for action in table.legal_actions()]
            assert answer["chances"][answer["action"]] == pytest.approx(max(answer["chances"].values()), abs=1e-10)
            assert (answer["bust"] is None) == ("this" in answer["chances"])


def test_a_seat_that_is_not_to_act_gets_no_hint():
    with pytest.raises(BadInput, match="no move"):
        COACH.hint(table_after([]).view(1))


def assert_adds_up(review, winners):
    for seat in (0, 1):
        own, other = review["players"][seat], review["players"][1 - seat]
        result = review["start"][seat] + own["luck"] - own["error"] - other["luck"] + other["error"]
        assert result == pytest.approx(float(seat in winners), abs=1e-13)


@pytest.mark.parametrize("rules", [{}, *SMALL_GAMES], ids=name)
@pytest.mark.parametrize("seed", range(3))
def test_start_luck_and_errors_add_up_to_the_result(rules, seed):
    match = played(["random", "easy"], seed, **rules)
    review = COACH.review(match)
    assert_adds_up(review, match.winners())
    assert_plain(review, [decision["why"] for decision in review["decisions"]])
    assert review["exact"]
    assert [point["move"] for point in review["graph"]] == list(range(len(match.moves) + 1))


def test_luck_averages_nothing_even_for_a_poor_player_and_the_expert_never_errs():
    reviews = [COACH.review(played(["random", "expert"], seed, target=13))["players"] for seed in range(150)]
    luck = np.array([poor["luck"] for poor, _ in reviews])
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5 < np.mean([poor["error"] for poor, _ in reviews])
    assert {expert["error"] for _, expert in reviews} == {0}


def test_a_decision_leads_back_to_its_position():
    match, shares = played(["random", "random"], 1), []
    decisions = COACH.review(match, shares.append)["decisions"]
    costs = [decision["cost"] for decision in decisions]
    assert costs == sorted(costs, reverse=True)
    for seat in (0, 1):
        own = [decision for decision in decisions if decision["seat"] == seat]
        assert 5 <= len(own) <= 10
        assert (
            len({(each["turn"], each["best"]) for each in own}) == len({str(each["why"]) for each in own}) == len(own)
        )
    assert max(decision["times"] for decision in decisions) > 1
    assert (shares == sorted(shares), shares[-1]) == (True, 1)
    for decision in decisions:
        table = match.state_after(decision["move"])
        chances = hint(table)["chances"]
        assert (table.actor, table.turn) == (decision["seat"], decision["turn"])
        assert match.moves[decision["move"]] == decision["played"]
        assert decision["cost"] == pytest.approx(chances[decision["best"]] - chances[decision["played"]])


@pytest.mark.parametrize("rules", [{}, SMALL_GAMES[0]], ids=name)
def test_who_follows_every_hint_makes_no_mistake(rules):
    match, rng = Match(DICE.setup(3, rules), [Player(name) for name in "ABC"]), Rng(1)
    while not match.state.over:
        match.play(hint(match.state)["action"])
        match.settle(rng)
    review = COACH.review(match)
    assert [(player["accuracy"], player["error"]) for player in review["players"]] == [(100, 0)] * 3
    assert review["decisions"] == []


def test_accuracy_rises_with_strength():
    random, easy, normal, expert = (
        np.mean([COACH.review(played([level, "normal"], seed))["players"][0]["accuracy"] for seed in range(4)])
        for level in ("random", "easy", "normal", "expert")
    )
    assert random < easy < normal < expert == 100


def test_the_summary_of_a_game_that_one_turn_decided():
    match = Match(DICE.setup(2, {"target": 13}), [Player("Ann"), Player("Bo")])
    for turn in ("126 stop", "122 222", "126 126 126 126 stop", "122 222", "122 222"):
        for entry in turn.split() * (not match.state.over):
            if entry != "stop":
                match.play("roll")
            match.play(entry)
    review = COACH.review(match)
    ann, bo = review["players"]
    assert ann["fortune"] > 50 > bo["fortune"]
    assert say(review["luck_words"], match.names) == "Ann had the most luck."
    point = review["turning_point"]
    assert (point["move"], point["end"], point["turn"], point["winner"]) == (7, 16, 2, 0)
    assert say(point["words"], match.names).startswith("Ann banked 12 points. Ann's chance of winning went from ")
    [lesson] = ann["lessons"]
    assert (lesson["move"], lesson["best"], say(lesson["why"])) == (2, "roll", "The next roll cannot bust.")
    assert (ann["accuracy"] < 100, bo["accuracy"]) == (True, 100)


@pytest.mark.parametrize("seat", [0, 1])
def test_resigning_at_an_unknown_moment_forfeits_what_is_left_at_the_end(seat):
    match = played(["easy", "easy"], 2)
    match.resign(seat, timed=False)
    review = COACH.review(match)
    assert_adds_up(review, [1 - seat])
    assert review["graph"][-1]["chances"] == [seat == 1, seat == 0]
    assert [player["resigned"] for player in review["players"]] == [seat == 0, seat == 1]
    assert {decision["seat"] for decision in review["decisions"]} == {1 - seat}
    if seat in match.state.winners([0, 1]):
        assert say(review["turning_point"]["words"], match.names).startswith(f"P{seat} resigned.")


def test_a_review_of_more_players_is_an_estimate():
    match = played(["easy", "expert", "normal", "random"], 1, target=20)
    review = COACH.review(match)
    assert not review["exact"]
    assert [player["error"] > 0 for player in review["players"]] == [True, False, True, True]
    assert [sum(point["chances"]) for point in review["graph"]] == pytest.approx([1] * len(review["graph"]))
    assert review["graph"][-1]["chances"][match.winners()[0]] == 1


@pytest.mark.parametrize("rules", [{}, *SMALL_GAMES[:3]], ids=name)
def test_a_guide_is_plain_and_whole(rules):
    shares = []
    guide = COACH.guide(rules, shares.append)
    assert_plain(guide, guide["open_labels"] + guide["card"]["lines"])
    size, bust_at = len(guide["totals"]), guide["rules"]["bust_at"]
    assert np.shape(guide["stop_at_by_totals"]) == (size, size, bust_at, 6)
    assert 0 < guide["card"]["loss"] < 0.06
    assert 0.95 < guide["card"]["mean_points"] / guide["best_mean_points"] < 1
    assert (shares == sorted(shares), shares[-1]) == (True, 1)


def test_the_picture_shows_where_the_expert_starts_to_stop():
    guide = COACH.guide({})
    for own, other, rolls in [(0, 0, "122"), (0, 8, "222"), (6, 1, "123 233"), (3, 7, "116")]:
        for burgers in range(1, 25):
            table = table_after([guide["totals"][own], guide["totals"][other]], "126 " * burgers + rolls)
            if hint(table)["action"] == "stop":
                break
        assert guide["stop_at_by_totals"][own][other][len(table.waste)][open_dice(table.open)] == table.points()


@pytest.mark.parametrize("rules", SMALL_GAMES[:3], ids=name)
def test_perfect_play_against_itself_gives_the_solved_chance(rules):
    duel = solved(**rules).duel()
    perfect = perfect_style(duel, lambda share: None)
    assert chances_going_first(duel, (perfect, perfect)) == pytest.approx([duel.first_player] * 2, abs=1e-10)


class CardPlayer:
    """Follows the printed lines."""

    def __init__(self, lines):
        self.lines = {line["key"].removeprefix("dice.card."): line for line in lines}
        self.by_waste = {line["count"]: line for line in lines if ".stop." in line["key"]}

    def choose(self, view):
        table = view.table
        if STOP not in view.legal_actions:
            return ROLL if table.first_roll else FILL_THIS if "this" in self.lines else FILL_NEXT
        lead = table.totals[table.seat] + table.points() - table.totals[1 - table.seat]
        if table.stage != MAIN_GAME and not table.waiting:
            return STOP if lead > 0 else ROLL
        if table.stage != MAIN_GAME and lead < self.lines["last_but_one"]["count"]:
            return ROLL
        at_stake = after(table, ROLL).closed_points if "noted" in self.lines else table.points()
        stop_at = self.by_waste.get(len(table.waste), {}).get("points" if table.open == NO_BURGER else "open_points")
        return STOP if stop_at and at_stake >= stop_at else ROLL


@pytest.mark.parametrize("rules", SMALL_GAMES[:2], ids=name)
def test_following_the_card_loses_what_it_says(rules):
    """The card player's errors have the same mean as the loss, and far less noise than wins."""
    solver = solved(**rules)
    card, chance = best_card(solver.duel(), lambda share: None)
    player, rng, errors = CardPlayer(card_lines(card, rules["bust_at"], solver.rules.noted_safe)), Rng(4), []

    class Watched:
        def choose(self, view):
            action, chances = player.choose(view), solver.action_chances(view.table)
            errors[-1] += max(chances.values()) - chances[action]
            return action

    for game in range(2000):
        errors.append(0)
        play_out(table_after([], **rules), [Watched(), DICE.bot("expert", rng)][:: 1 if game % 2 else -1], rng)
    margin = 3.5 * np.std(errors) / len(errors) ** 0.5
    assert abs(np.mean(errors) - (0.5 - chance)) < margin < 0.006
