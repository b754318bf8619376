"""The report's figures, held against records and against decks whose faults are known."""

import copy
import re
from collections import Counter

import pytest

from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.state import CHANCE
from burgernight.lab.lineup import seat_bots
from burgernight.lab.report.aims import judge
from burgernight.lab.report.comparison import compare
from burgernight.lab.report.figures import figures_of
from burgernight.lab.report.page import comparison_page, page
from burgernight.lab.report.study import Study
from burgernight.lab.report.trials import discard_special
from tests.lab.decks import TRACK, VALUE, deck_of, pictured, renamed, rows


def measure(table, sizes=(2,), games=20, trials=0, bot="normal", **rules):
    study = Study.of(deck_of(table), list(sizes), bot, games, trials, 1, rules)
    return figures_of(study, study(range(study.length)).tally)


def named(cards, name):
    return next(card for card in cards if card["name"] == name)


def aim(figures, name):
    return next(each for each in judge(figures) if each["id"] == name)


def test_figures_agree_with_a_count_from_the_games_events():
    games, seats = 12, 4
    table = measure(rows(), [seats], games)["tables"][0]
    setup, makers = Study.of(deck_of(rows()), [seats], "normal", games, 0, 1).lineups[0].prepare()
    seen, tips, first_seat = Counter(), Counter(), 0
    for game in range(games):
        match = Match(setup, [Player(str(seat)) for seat in range(seats)])
        state, (bots, luck) = match.state, seat_bots(makers, f"1:plain:{seats}:{game}")
        owners = {}
        while not state.over:
            if state.actor == CHANCE:
                notes = match.settle(luck)
            else:
                notes = match.push(bots[state.actor].choose(state.view(state.actor)))
            for event in (state.describe(note, None) for note in notes):
                key = event["key"].removeprefix("cards.")
                seen[key] += 1
                if key == "turn":
                    seen["idle"] += bool(owners) and not {None, event["seat"]} & set(owners.values())
                elif key in ("order", "reserved"):
                    owners[event["card"]] = event["seat"] if key == "reserved" else None
                elif key in ("fulfilled", "walked_out", "fined"):
                    del owners[event["card"]]
                    tips[event["row"]] += key == "fulfilled"
        twin = setup.start()
        play_out(twin, *seat_bots(makers, f"1:plain:{seats}:{game}"))
        first_seat += (0 in twin.winners()) / len(twin.winners())
    assert seen["idle"] > 0
    assert table["idle_turns"]["value"] == pytest.approx(seen["idle"] / seen["turn"])
    assert table["turns_per_player"]["value"] == pytest.approx(seen["turn"] / games / seats)
    assert table["filled_per_player"]["value"] == pytest.approx(seen["fulfilled"] / games / seats)
    assert table["walked_out"]["value"] == pytest.approx((seen["walked_out"] + seen["fined"]) / games)
    assert [tip["value"] for tip in table["tips_by_row"]] == pytest.approx(
        [tips[r] / tips.total() for r in range(1, 6)]
    )
    assert table["seats"][0]["value"] == pytest.approx(first_seat / games)


def test_games_that_level7_plays_together_are_those_that_it_plays_alone(monkeypatch):
    together = measure(rows(), (2, 3), games=2, trials=1, bot="level7")
    monkeypatch.setattr(Study, "batch_size", None)
    assert measure(rows(), (2, 3), games=2, trials=1, bot="level7") == together


@pytest.fixture(scope="module")
def rigged():
    """Plain and Twin differ only in their value, and Jackpot pays $9."""
    table = rows()[:41]
    for row in table[1:]:
        if row[2] == "Green":
            row[2 : VALUE + 1] = ["Twin", "patty, cheese", 12]
    specials = [[*[""] * 5, "Jackpot", "bonus", 9, 3], [*[""] * 5, "Shuffle", "swap-orders", "", 9]]
    return measure(table + specials, games=40, trials=400)


def test_trials_find_what_is_known_about_a_rigged_deck(rigged):
    jackpot, shuffle = (named(rigged["specials"], name)["worth_dollars"] for name in ("Jackpot", "Shuffle"))
    assert 3 < jackpot["low"] < 9
    assert shuffle["low"] < 1 and shuffle["high"] > 0
    plain, twin = (named(rigged["orders"], name)["worth_dollars"] for name in ("Plain", "Twin"))
    assert plain["value"] < 0 < twin["low"]
    assert named(rigged["specials"], "Jackpot")["worth_wins"]["low"] > 0


def test_a_discarded_special_is_where_the_rules_expect_it():
    setup, makers = Study.of(deck_of(rows()), [2], "normal", 2, 0, 1).lineups[0].prepare()
    state, (bots, luck) = setup.start(), seat_bots(makers, "1")
    state.settle(luck)
    names = [special.name for special in setup.deck.specials]
    for card in state.view(0).to_json()["hand"]:
        discard_special(state, 0, names.index(card["name"]))
    view = state.view(0).to_json()
    assert (view["hand"], view["players"][0]["specials"], view["used_specials"], view["special_deck"]) == ([], 0, 2, 3)
    assert state.fault() == ""
    assert state.legal_actions() == state.view(0).sample(luck).legal_actions()
    assert play_out(state, bots, luck) > 0


def test_a_deck_without_track_numbers_is_told_to_add_them():
    table = [rows()[0], *([*row[:TRACK], "", *row[TRACK + 1 :]] for row in rows()[1:])]
    idle = aim(measure(table, [5]), "idle")
    assert idle["verdict"] == "missed"
    assert idle["findings"][0].startswith("With 5 players, ")
    assert "Put track numbers on more cards" in idle["findings"][1]


@pytest.mark.parametrize(
    ("name", "path", "good", "bad"),
    [
        ("seats", ("tables", 0, "seats", 0), 0.529, 0.531),
        ("seats", ("tables", 0, "seats", 1), 0.471, 0.469),
        ("filled", ("tables", 0, "filled_per_player"), 2.01, 1.99),
        ("idle", ("tables", 0, "idle_turns"), 0.049, 0.051),
        ("tips", ("tables", 0, "tips_by_row", 4), 0.021, 0.019),
        ("walk_outs", ("tables", 0, "walked_out"), 1.01, 0.99),
        ("walk_outs", ("tables", 0, "walked_out"), 4.99, 5.01),
        ("orders", ("orders", 0, "picked"), 0.11, 0.09),
        ("orders", ("orders", 0, "filled"), 0.11, 0.09),
        ("specials", ("specials", 0, "played"), 0.11, 0.09),
        ("specials", ("specials", 0, "worth_dollars"), 0.11, 0.09),
        ("specials", ("specials", 0, "worth_wins"), 0.14, 0.16),
    ],
)
def test_each_aim_has_its_limit(rigged, name, path, good, bad):
    figures = copy.deepcopy(rigged)
    figures["tables"][0].update(seats=[around(0.5)] * 2, tips_by_row=[around(0.2)] * 5)
    for card in figures["orders"] + figures["specials"]:
        card.update(dict.fromkeys(("picked", "filled", "played", "worth_dollars", "worth_wins"), around(0.12)))
    holder = figures
    for step in path[:-1]:
        holder = holder[step]
    verdicts = []
    for figure in (around(good), around(good, 0.05), around(bad, 0.05), around(bad), None):
        if figure or path[0] != "tables" or name not in ("filled", "idle"):
            holder[path[-1]] = figure
            verdicts.append(aim(figures, name)["verdict"])
    assert verdicts == ["met", "probably met", "probably missed", "missed", "not fully measured"][: len(verdicts)]


def test_the_page_keeps_names_as_text_and_loads_nothing():
    html = page(
        measure(renamed(Plain="<script>x</script>", Tip="<img src=x>", bacon="<u>"), games=4, trials=4), "<i>.csv"
    )
    assert "&lt;script&gt;x" in html
    assert not [text for text in ("<script", "<img", "<u>", "<i>.csv", 'href="http', "url(http") if text in html]
    assert html.count("<svg") == 7


def test_a_deck_in_which_nothing_happens_still_gets_a_page():
    table = [rows()[0], *[["a", "", "Huge", "10 a", 0]] * 20]
    figures = measure(table, [5], games=2, trials=1, bot="random")
    assert aim(figures, "filled")["verdict"] == "missed"
    assert "This deck has no Specials." in page(figures, "a.csv")


def around(value, margin=0.0):
    return {"value": value, "low": value - margin, "high": value + margin}


@pytest.mark.parametrize(
    ("effect", "amount", "field", "figure", "amounts"),
    [
        ("discard", 1, "worth_dollars", -1, [2, 3]),
        ("bonus", 7, "worth_dollars", -1, [8, 9]),
        ("hurry", 4, "worth_dollars", -1, [1]),
        ("hurry", 1, "played", 0.01, []),
        ("steal", 1, "played", 0.01, []),
        ("swap-orders", 1, "worth_dollars", -1, []),
        ("bonus", 9, "worth_wins", 0.3, [4, 1]),
    ],
)
def test_advice_on_a_special_comes_to_an_end_even_if_it_never_helps(rigged, effect, amount, field, figure, amounts):
    figures = copy.deepcopy(rigged)
    special = figures["specials"][0]
    special.update(dict.fromkeys(("played", "worth_dollars", "worth_wins"), around(0.12)), effect=effect)
    special.update({field: around(figure), "amount": amount})
    figures["specials"], told = [special], []
    while step := re.search(r"Amount of \w+ from \d to (\d)", advice := aim(figures, "specials")["findings"][1]):
        told.append(special.update(amount=int(step[1])) or special["amount"])
        assert len(told) < 9
    assert told == amounts
    assert advice.endswith("another effect, or leave it out.")


def test_a_close_call_gets_no_advice_to_change_a_card(rigged):
    figures = copy.deepcopy(rigged)
    figures["specials"] = [{**figures["specials"][0], "worth_dollars": around(0, 0.3), "worth_wins": around(0)}]
    assert aim(figures, "specials")["findings"][1].startswith("That may be luck")


def test_seats_that_a_head_start_makes_uneven_are_put_down_to_it(rigged):
    figures = copy.deepcopy(rigged)
    figures["rules"]["head_start"] = "0,20"
    figures["tables"][0]["seats"] = [around(0.1, 0.01), around(0.9, 0.01)]
    assert aim(figures, "seats")["findings"][-1].endswith("change its amounts, or leave it out.")


def test_house_rules_are_played_and_judged():
    usual, own = measure(rows(), games=6), measure(rows(), games=6, deck_copies=3, fine=0, tip_5="none")
    assert own["tables"][0]["turns_per_player"]["low"] > 2 * usual["tables"][0]["turns_per_player"]["value"]
    assert own["tables"][0]["walked_out_reserved"]["value"] > 0
    own["tables"][0]["tips_by_row"] = [around(0.25)] * 4 + [around(0)]
    assert aim(own, "tips")["verdict"] == "met"
    assert "with the house rules tip_5=none, fine=0, deck_copies=3" in page(own, "a.csv")
    turns = next(row for row in compare(own, usual)["differences"] if row["figure"] == "turns_per_player")
    assert turns["clear"]


def test_a_difference_has_the_interval_of_both_sides_and_is_clear_only_beyond_luck(rigged):
    other = copy.deepcopy(rigged)
    other["specials"][0]["name"] = "<b>Other"
    ours, theirs = copy.deepcopy(rigged), other["tables"][0]
    ours["tables"][0].update(walked_out=around(2.6, 0.3), turns_per_player=around(9, 0.3))
    theirs.update(walked_out=around(2, 0.4), turns_per_player=around(8, 0.4))
    compared = compare(ours, other)
    found = {(row["name"], row["figure"]): row for row in compared["differences"]}
    assert found["2 players", "walked_out"]["difference"] == pytest.approx({"value": 0.6, "low": 0.1, "high": 1.1})
    assert [key for key, row in found.items() if row["clear"]] == [("2 players", "turns_per_player")]
    assert [found["<b>Other", "played"][side] is None for side in ("first", "second")] == [True, False]
    html = comparison_page(ours, compared, ["<i>.csv", "b.csv"], [pictured().look] * 2)
    assert html.count("<mark>clear</mark>") == 1
    assert "&lt;b&gt;Other" in html and "<i>" not in html


def test_the_page_shows_the_title_and_each_image_once(rigged):
    html = page(rigged, "a.csv", pictured().look)
    assert "Balance report: Night &amp; Day" in html
    assert html.count("data:image/png;base64,") == 1 < html.count('class="picture image-')
    assert "🍣" in html
