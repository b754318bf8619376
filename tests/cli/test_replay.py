"""`burgernight replay`. tests/core/test_records.py has the many ways in which a record can be damaged."""

import json
from pathlib import Path

import pytest

from burgernight.cli.account import show_account
from burgernight.core.record import MAX_RECORD_BYTES
from tests.cards.diner import Diner

SAMPLES = Path(__file__).parent.parent / "samples"
DICE, CARDS = SAMPLES / "dice-v1.json", SAMPLES / "cards-v1.json"
DICE_TEXT = DICE.read_text("utf-8")
COMMITMENT = json.loads(DICE_TEXT)["luck"]["commitment"]


def test_committed_luck_is_shown_and_verified(run):
    result = run("replay", DICE, "--json").json()
    assert (result["scores"], result["over"], result["winners"]) == ([24, 39, 22], True, [1])
    assert result["luck"] == {"commitment": COMMITMENT, "verified": True, "outcomes": 48}
    assert run("replay", DICE).out.splitlines()[-5:] == [
        "小明 wins.",
        "",
        "Every move follows the rules.",
        f"Luck commitment: {COMMITMENT}",
        "Every roll and draw was verified against it (48 in all).",
    ]


def test_a_record_without_a_commitment_says_so(run):
    assert run("replay", CARDS, "--json").json()["luck"] is None
    assert run("replay", CARDS).out.endswith("no luck commitment, so its rolls and draws cannot be verified.\n")


def test_a_card_game_is_told_turn_by_turn_with_its_specials(run):
    lines = [" ".join(line.split()) for line in run("replay", CARDS).out.splitlines()]
    assert lines[:3] == ["Big Fat Burger: Ann, Борис, Dill (easy bot)", "", "Set-up"]
    assert "special big-spender Ann draws a Special: Big Spender." in lines
    turns = [line for line in lines if line.startswith("Turn ")]
    assert turns == [f"Turn {number}: {name}" for number, name in enumerate(["Ann", "Борис", "Dill"] * 7, 1)]


@pytest.mark.parametrize(
    ("held", "resigned", "verdict"),
    [
        (["P"], [], "Bo wins on the tie-break."),
        ([], [], "Ann and Bo share the win."),
        (["P"], [1], "Ann wins."),
        ([], [0, 1], "Everyone resigned, so nobody wins."),
    ],
)
def test_the_verdict(capsys, held, resigned, verdict):
    match = Diner("P$2@Ann", piles=["", "", ""], held=held, first="Bo").play("move 1.1").match
    for seat in resigned:
        match.resign(seat)
    show_account(match)
    assert capsys.readouterr().out.splitlines()[-1] == verdict


def test_a_guessed_encoding_is_told_and_another_can_be_named(run):
    record = json.loads(DICE_TEXT)
    record["players"] = [{"name": name} for name in ("Michał", "Ann", "Bo")]
    Path("game.json").write_text(json.dumps(record, ensure_ascii=False), "cp1250")
    assert "its encoding was guessed" in run("replay", "game.json").err
    named = run("replay", "game.json", "--encoding", "cp1250")
    assert ("Michał" in named.out, named.err) == (True, "")


def test_names_that_only_the_first_release_took_still_open(run):
    record = json.loads(DICE_TEXT)
    for player, name in zip(record["players"], ["\u3164", "Ann\uffff", "Ann\uffff\u200b"], strict=True):
        player["name"] = name
    assert run("replay", "-", "--json", stdin=json.dumps(record)).json()["scores"] == [24, 39, 22]


def test_standard_input_and_a_file_from_windows_give_the_same(run):
    Path("game.json").write_text(DICE_TEXT, "utf-16", newline="\r\n")
    assert run("replay", "game.json") == run("replay", "-", stdin=DICE_TEXT) == run("replay", DICE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DICE_TEXT[:700], "game.json: The record is cut off at line 10, column"),
        (DICE_TEXT.replace('"format_version": 1', '"format_version": 2'), "game.json: The record has format_version 2"),
        (DICE_TEXT.replace('"roll"', '"stop"', 1), "game.json: Move 1 ('stop'): Roll first"),
        (DICE_TEXT.replace('"266"', '"626"', 1), "('626'): The committed seed gives '266' here."),
        ("[1, 2]", "game.json: This is not a Burger Night record"),
        (DICE_TEXT.ljust(MAX_RECORD_BYTES + 1), "game.json: it is larger than the limit of 5,000,000 bytes."),
    ],
    ids=["cut off", "newer", "illegal", "tampered", "other JSON", "huge"],
)
def test_a_bad_record(run, text, message):
    Path("game.json").write_text(text, "utf-8")
    assert message in run("replay", "game.json", "--json").refusal()
