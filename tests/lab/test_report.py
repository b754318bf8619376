"""The report's figures, held against records and against decks whose faults are known."""

import copy
from collections import Counter

import pytest

from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.state import CHANCE
from burgernight.lab.lineup import seat_bots
from burgernight.lab.report.aims import judge
from burgernight.lab.report.figures import figures_of
from burgernight.lab.report.page import page
from burgernight.lab.report.study import Study
from burgernight.lab.report.trials import discard_special
from tests.lab.decks import TRACK, VALUE, deck_of, renamed, rows


def measure(table, sizes=(2,), games=20, trials=0, bot="normal"):
    study = Study.of(deck_of(table), list(sizes), bot, games, trials, seed=1)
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
    def around(value, margin=0.0):
        return {"value": value, "low": value - margin, "high": value + margin}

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
    assert "This deck has no Specials." in page(figures, None)
