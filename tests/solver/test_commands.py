import itertools
import re

import pytest

from burgernight.cli import solving
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.record import dump_record
from burgernight.core.rng import Rng
from burgernight.games.dice.game import DICE
from burgernight.games.dice.rules.placing import FACE_NAMES, NO_BURGER, fillings_of
from burgernight.games.dice.rules.play import MAIN_GAME, ROLL
from burgernight.games.dice.solver.solution import solution
from burgernight.library.bots import finish
from tests.solver.tables import SMALL_GAMES, name, played, positions


def test_solve(run):
    figures = run("solve", "--json", "--rule", "final_round=others").json()
    assert figures["first_player"] == pytest.approx(0.5534768989, abs=1e-10)
    assert figures["best_mean_points"] == pytest.approx(6.0811400527, abs=1e-10)
    assert "55.7560%" in run("solve").out
    assert "from 10 to 100" in run("solve", "--rule", "target=101").refusal()


def test_solve_and_advise_agree_on_a_head_start(run):
    rules = ["--json", "--rule", "target=13", "--rule", "head_start=1,6"]
    chance = run("solve", *rules).json()["first_player"]
    assert chance == pytest.approx(run("advise", "--scores", "1,6", *rules).json()["roll"])
    assert chance < run("solve", *rules[:3]).json()["first_player"] - 0.1


def test_a_review_begins_at_the_head_start():
    match = Match(DICE.setup(2, {"target": 13, "head_start": "1,6"}), [Player("Ann"), Player("Bo")])
    review = DICE.coach().review(finish(match, [DICE.bot("normal", Rng(1))] * 2, Rng(1)))
    ann, bo = review["players"]
    assert review["start"][0] == pytest.approx(solution(match.state.rules).duel().first_player_from(1, 6))
    result = review["start"][0] + ann["luck"] - ann["error"] - bo["luck"] + bo["error"]
    assert result == pytest.approx(float(match.winners() == [0]), abs=1e-6)


def test_progress_goes_to_standard_error(run, monkeypatch):
    monkeypatch.setattr(solving, "QUIET_SECONDS", 0)
    done = run("solve", "--json", "--rule", "target=17")
    assert done.json()["rules"]["target"] == 17
    assert done.err.splitlines() == [f"Solving: {share}%" for share in range(0, 101, 10)]


def test_advise(run):
    advice = run("advise", "--scores", "0,0", "--points", 12, "--waste", 3, "--json").json()
    assert [advice[field] for field in ("roll", "stop", "bust", "exact")] == pytest.approx(
        [0.5821739023, 0.6716936818, 96 / 216, True], abs=1e-10
    )


def test_advise_at_the_start_of_a_turn_offers_no_stop(run):
    advice = run("advise", "--scores", "0,0", "--json").json()
    assert (advice["roll"], advice["stop"], advice["bust"]) == (pytest.approx(0.5575603996), None, 0)
    assert "stop" not in run("advise", "--scores", "0,0").out


def test_advise_labels_an_estimate(run):
    words = ["advise", "--scores", "10,20,30", "--points", 12, "--waste", 3]
    assert run(*words, "--json").json()["exact"] is False
    assert run(*words).out.count("(estimate)") == 2


@pytest.mark.parametrize(("scores", "burger"), [(" 45 , 44 ", "Cheese BUN"), ("４５，４４", "bun，cheese,")])
def test_advise_reads_what_people_type(run, scores, burger):
    turn = ["--points", 6, "--waste", 1]
    clean = run("advise", "--scores", "45,44", "--open", "bun,cheese", *turn)
    assert clean.out.startswith("Roll.")
    assert run("advise", "--scores", scores, "--open", burger, *turn) == clean


@pytest.mark.parametrize("rules", [{}, SMALL_GAMES[0], SMALL_GAMES[3]], ids=name)
def test_advise_accepts_what_comes_up_in_play_and_agrees_with_the_hint(run, rules):
    tables = itertools.chain(*(positions(played(["expert", "expert"], seed, **rules)) for seed in range(2)))
    for table in (each for each in tables if each.stage == MAIN_GAME and ROLL in each.legal_actions()):
        parts = [] if table.open == NO_BURGER else ["bun", *(FACE_NAMES[face] for face in fillings_of(table.open))]
        advice = run(
            *("advise", "--json", "--scores", f"{table.totals[table.seat]},{table.totals[1 - table.seat]}"),
            *("--points", table.points(), "--noted", table.noted, "--waste", len(table.waste)),
            *("--open", ",".join(parts), *(f"--rule={rule}={value}" for rule, value in rules.items())),
        ).json()
        chances = DICE.coach().hint(table.view(table.seat))["chances"]
        assert (advice["roll"], advice["stop"]) == (chances["roll"], chances.get("stop"))


def test_noted_points_need_not_be_given_while_they_are_at_risk(run):
    words = ["advise", "--scores", "0,0", "--points", 18, "--waste", 3]
    assert run(*words).out.startswith("Stop.")
    assert run(*words) == run(*words, "--noted", 12)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--scores 45", "takes 2 to 6 totals"),
        ("--scores 0,0,0,0,0,0,0", "not 7"),
        ("--scores 4,x", "total 2: 'x' is not a whole number"),
        ("--scores 4,-3", "cannot be negative"),
        ("--scores 4,2", "a total of 2 is impossible"),
        ("--scores 4,50", "before the final round"),
        ("--points -3", "--points cannot be negative"),
        ("--points 2 --waste 1", "smallest burger is worth 3"),
        ("--points 999999999999999999999", "over the limit of 10,000"),
        ("--points 5 --waste 4", "the turn is bust"),
        ("--points 7 --waste 1", "three at a time, but it has 8"),
        ("--waste 3", "no rolls leave"),
        ("--points 3 --open cheese", "begins with a bun"),
        ("--points 3 --open bun,cheese,cheese", "cheese twice"),
        ("--points 3 --open bun,cheese,bun", "has one bun"),
        ("--points 3 --open bun,onion", "there is no 'onion'"),
        ("--points 6 --noted 9", "part of --points"),
        ("--points 6 --noted 5", "leaves 1 on the table"),
        ("--points 6 --noted 3", "It can be: 0."),
        ("--points 21 --noted 0", "It can be: 10, 11, 12, 13, 14, 15."),
        ("--points 21 --rule noted_points=safe", "add --noted"),
    ],
)
def test_an_impossible_position_is_told_why(run, words, message):
    scores = [] if "--scores" in words else ["--scores", "0,0"]
    assert message in run("advise", *scores, *words.split()).refusal()


def test_review(run):
    match = played(["random", "expert"], 1)
    review = run("review", "-", "--json", stdin=dump_record(match)).json()
    assert review["players"] == DICE.coach().review(match)["players"]
    told = run("review", "-", stdin=dump_record(match)).out
    summary, figures = told.split("exact chances")
    assert "Lessons for P0" in summary
    assert "The turning point was turn" in summary
    assert re.search(r"100  [a-z ]+  P1", summary)
    assert "+" in figures
    assert f"move {review['decisions'][0]['move'] + 1}: P0 chose" in told


def test_review_refuses_an_unfinished_game_and_a_damaged_record(run):
    run("score", "-", "--players", "Ann,Bo", "--record", "game.json", stdin="126 stop")
    assert "game.json: Only a finished game" in run("review", "game.json").refusal()
    assert "standard input: The record is cut off" in run("review", "-", stdin='{"format":').refusal()
