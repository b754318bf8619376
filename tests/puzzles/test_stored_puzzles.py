"""The puzzles that come with each game."""

from collections import Counter
from datetime import date, timedelta
from statistics import fmean

import pytest

from burgernight.core.puzzles import move_name, read_puzzles, split_moves, whole_moves
from burgernight.core.text import catalogue, say
from burgernight.games import GAMES
from burgernight.games.cards.puzzles import playouts
from burgernight.games.dice.puzzles import finding
from burgernight.tables.puzzles import position, puzzle
from burgernight.tables.refusal import Refusal

BYTES = {name: game.puzzles().file.read_bytes() for name, game in GAMES.items()}
FILES = {name: read_puzzles(data) for name, data in BYTES.items()}
each_game = pytest.mark.parametrize("game", GAMES)


def day(game, number):
    return str(date.fromisoformat(FILES[game]["first_day"]) + timedelta(number))


def stored(game):
    return FILES[game]["daily"] + FILES[game]["more"]


def shown(game, name):
    return puzzle(GAMES[game], BYTES[game], name)


@each_game
def test_every_puzzle_replays_and_has_one_clear_answer_in_known_words(game):
    file = FILES[game]
    names = [day(game, number) for number in range(len(file["daily"]))] + [
        str(number + 1) for number in range(len(file["more"]))
    ]
    margin = {"dice": finding.MARGIN - 0.0001, "cards": playouts.MARGIN - 0.011}[game]
    for name, kept in zip(names, stored(game), strict=True):
        each = shown(game, name)
        chances = {move: about["chance"] for move, about in each["moves"].items()}
        assert chances == kept["answer"]["chances"]
        assert not each["repeated"]
        right = {chances.pop(solution["move"]) for solution in each["solutions"]}
        assert len(right) == 1
        assert right.pop() - max(chances.values()) >= margin
        assert each["obvious"] in chances
        phrases = [words for about in each["moves"].values() for words in about["words"]]
        phrases += [words for solution in each["solutions"] for words in (solution["why"], *solution["then"])]
        assert {words["key"] for words in phrases} <= catalogue().keys()
        for begun, frame in each["frames"].items():
            for action in frame["actions"]:
                move = ",".join([*split_moves(begun), action])
                assert (move in each["frames"]) != (move in each["moves"])


@each_game
def test_no_position_comes_twice_and_any_fortnight_has_several_kinds(game):
    assert len({each["moves"] for each in stored(game)}) == len(stored(game))
    kinds = [each["answer"]["kind"] for each in FILES[game]["daily"]]
    assert min(len(set(kinds[start : start + 14])) for start in range(len(kinds) - 13)) >= 4


def test_dice_has_a_year_of_puzzles_and_no_answer_that_is_usually_right():
    answers = Counter(move for each in FILES["dice"]["daily"] for move in each["answer"]["right"])
    assert answers.total() >= 366
    assert max(answers.values()) < 0.6 * answers.total()


def test_every_dice_answer_is_the_solvers():
    coach = GAMES["dice"].coach()
    for each in stored("dice"):
        _, state, _ = position(GAMES["dice"], FILES["dice"], each)
        hint, answer = coach.hint(state.view(state.actor)), each["answer"]
        assert hint["exact"]
        assert [hint["action"]] == list(answer["right"])
        assert hint["chances"] == pytest.approx(answer["chances"], abs=0.0001)
        assert (hint["why"], hint["marks"]) == (answer["why"], answer["marks"])


def card_puzzle_with_the_widest_lead():
    def lead(each):
        chances = sorted(set(each["answer"]["chances"].values()))
        return chances[-1] - chances[-2] - len(each["answer"]["chances"]) / 50

    each = max(stored("cards"), key=lead)
    _, state, _ = position(GAMES["cards"], FILES["cards"], each)
    moves = {move_name(state, steps): steps for steps in whole_moves(state)}
    right = [moves.pop(move) for move in each["answer"]["right"]]
    return state, each["answer"], right, moves


def test_a_card_answer_is_confirmed_with_other_luck_and_its_obvious_move_is_not():
    state, answer, right, wrong = card_puzzle_with_the_widest_lead()
    comparison = playouts.MoveComparison(state.view(state.actor), "afresh")
    chances = comparison.confirm(right, list(wrong.values()))
    assert chances is not None
    assert fmean(abs(chance - answer["chances"][move_name(state, steps)]) for steps, chance in chances.items()) < 0.2
    assert comparison.confirm([wrong[answer["obvious"]]], right) is None


def test_a_card_puzzle_shows_the_money_and_plays_its_turn_to_the_end():
    each = next(each for number in range(1, 20) if (each := shown("cards", str(number)))["solutions"][0]["gain"])
    start, end = each["frames"][""]["view"], each["solutions"][0]["turn"][-1]["view"]
    assert all(player["dollars"] is not None for player in start["players"])
    assert end["turn"] == start["turn"] + 1
    before, after = (view["players"][each["seat"]]["dollars"] for view in (start, end))
    assert after - before == each["solutions"][0]["gain"]
    assert len(FILES["cards"]["deck"]["cards"]) == 85


def test_a_card_answer_tells_of_the_turn_that_is_shown():
    told = set()
    for number in range(len(FILES["cards"]["more"])):
        each = shown("cards", str(number + 1))
        solution = each["solutions"][0]
        if not solution["turn"]:
            continue
        why, end = solution["why"], solution["turn"][-1]
        dollars = [player["dollars"] for player in end["view"]["players"]]
        if why["key"] in ("puzzle.cards.wins", "puzzle.cards.ties", "puzzle.cards.ends"):
            assert (why["dollars"], why["best"]) == (dollars.pop(each["seat"]), max(dollars))
            assert (end["actor"] is None) == (why["key"] != "puzzle.cards.ends")
            told.add("the end")
        elif served := [step["order"] for step in solution["then"] if step["key"] == "cards.do.fulfil"]:
            assert f"can then serve {served[0]} in this same turn" in say(why)
            told.add("an Order")
    assert told == {"the end", "an Order"}


@each_game
def test_each_list_begins_again_when_it_has_run_out(game):
    days, more = len(FILES[game]["daily"]), len(FILES[game]["more"])
    assert shown(game, day(game, days)) == shown(game, day(game, 0)) | {"repeated": True}
    assert shown(game, day(game, -1)) == shown(game, day(game, days - 1))
    assert shown(game, str(more + 1)) == shown(game, "1") | {"repeated": True}


@pytest.mark.parametrize("name", ["0", "-1", "01", "2027-02-30", "2027-1-1", "2027-W01-1", "today", "١", "9" * 5000])
def test_a_name_that_is_no_date_or_number_is_refused(name):
    with pytest.raises(Refusal, match="There is no puzzle"):
        shown("dice", name)
