"""Stored records keep replaying, and a damaged one is refused with the cause and the place."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from burgernight.core.errors import BadRecord
from burgernight.core.record import dump_record, parse_record
from burgernight.games import GAMES

SAMPLES = {
    game: (Path(__file__).parent.parent / "samples" / f"{game}-v1.json").read_text("utf-8")
    for game in ("dice", "cards", "real-dice")
} | {
    name: (Path(__file__).parent.parent / "samples" / f"{name}.json").read_text("utf-8")
    for name in ("dice-resigned-v1", "dice-resigned-v2", "cards-resigned-v2")
}


def changed(game, path, value):
    """A sample with another value at a path of keys and indexes. The value ... removes what is there."""
    record = holder = json.loads(SAMPLES[game])
    for key in path[:-1]:
        holder = holder[key]
    if value is ...:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return json.dumps(record)


def refusal(text):
    with pytest.raises(BadRecord) as caught:
        parse_record(text, GAMES)
    return str(caught.value)


@pytest.mark.parametrize(
    ("game", "scores", "winner", "has_luck"),
    [("dice", [24, 39, 22], "小明", True), ("cards", [34, 26, 20], "Ann", False)],
)
def test_a_version_1_record_replays_to_its_known_result(game, scores, winner, has_luck):
    match = parse_record(SAMPLES[game], GAMES)
    assert (match.state.scores(), [match.names[seat] for seat in match.winners()]) == (scores, [winner])
    assert (match.luck is not None) == has_luck
    assert dump_record(match) == SAMPLES[game]


def test_the_sample_with_real_dice_opens_and_needs_its_mark():
    assert dump_record(parse_record(SAMPLES["real-dice"], GAMES)) == SAMPLES["real-dice"]
    assert "'points 12' is not a move" in refusal(changed("real-dice", ["real_dice"], ...))


def test_the_example_in_the_docs_is_a_record():
    page = (Path(__file__).parents[2] / "docs" / "records.md").read_text("utf-8")
    example = page.split("```json\n")[1].split("```")[0]
    assert dump_record(parse_record(example, GAMES)) == example


def test_spacing_key_order_and_unknown_fields_do_not_matter():
    respaced = json.dumps(json.loads(SAMPLES["dice"]) | {"comment": "a good game"}, indent="\t", sort_keys=True)
    assert dump_record(parse_record(respaced, GAMES)) == SAMPLES["dice"]


def test_a_record_is_played_with_its_own_deck():
    assert "its moves give [34, 27, 20]" in refusal(changed("cards", ["deck", "cards", 29, "value"], 6))


def test_a_player_who_resigned_cannot_win():
    record = json.loads(SAMPLES["dice"]) | {"resigned": [1], "result": None}
    assert parse_record(json.dumps(record), GAMES).winners() == [0]


@pytest.mark.parametrize(
    ("name", "scores", "winners"),
    [
        ("dice-resigned-v1", [15, 9, 9], [1, 2]),
        ("dice-resigned-v2", [24, 17, 15], [1]),
        ("cards-resigned-v2", [6, 5, 3], [1]),
    ],
)
def test_a_record_with_a_resignation_replays_under_its_own_rules_with_its_luck(name, scores, winners):
    match = parse_record(SAMPLES[name], GAMES)
    assert (match.state.scores(), match.winners(), match.resigned) == (scores, winners, [0])
    assert match.luck
    assert dump_record(match) == SAMPLES[name]


def test_the_moment_of_a_resignation_and_the_version_matter():
    assert "Move " in refusal(changed("dice-resigned-v2", ["resignations", 0, "move"], 95))
    assert "Move " in refusal(changed("dice-resigned-v2", ["rules_version"], 1))


@pytest.mark.parametrize(
    ("resignations", "message"),
    [
        ([{"seat": 3, "move": 0}], "Resignation 1 in the record: 'seat' must be from 0 to 2, and 'move' from 0 to 95."),
        ([{"seat": 0, "move": 96}], "'move' from 0 to 95"),
        ([{"seat": 0}], "Resignation 1 in the record has no 'move'."),
        ([0], "must be a JSON object"),
        ([{"seat": 0, "move": 3}, {"seat": 0, "move": 9}], "Resignation 2 in the record: seat 0 has already resigned."),
    ],
)
def test_a_damaged_resignation(resignations, message):
    assert message in refusal(changed("dice-resigned-v2", ["resignations"], resignations))


@pytest.mark.parametrize(
    "form", ["```json\n%s```\n", "Our game:\r\n\r\n~~~\r\n%s~~~\r\nWhat luck!", "```%s```", "````\n%s````", "```\n%s"]
)
def test_a_record_in_a_markdown_fence(form):
    record = SAMPLES["dice"].replace("小明", "```")
    assert dump_record(parse_record(form % record, GAMES)) == record


@pytest.mark.parametrize("name", SAMPLES)
def test_whole_numbers_may_be_written_with_a_point(name):
    pointed = json.dumps(json.loads(SAMPLES[name], parse_int=float))
    assert '"format_version": 1.0' in pointed
    assert dump_record(parse_record(pointed, GAMES)) == SAMPLES[name]


def test_other_text_before_a_record_is_named():
    assert "must begin with its opening brace" in refusal("// Friday's game\n" + SAMPLES["dice"])


def test_faults_in_a_fence_have_the_lines_of_the_whole_text():
    assert "at line 4, column 2" in refusal("Look:\n```json\n{\n oops}\n```")
    assert "several Markdown code blocks" in refusal(f"```\n{SAMPLES['dice']}```\n" * 2)


def test_a_file_that_is_cut_off_anywhere():
    text = SAMPLES["dice"].rstrip()
    for length in range(1, len(text)):
        assert refusal(text[:length]).startswith("The record is cut off at line ")


@pytest.mark.parametrize(
    ("game", "path", "value", "message"),
    [
        ("dice", ["format"], ..., "This is not a Burger Night record"),
        ("dice", ["format_version"], 2, "format_version 2, which is newer than this release reads (up to 1). Upgrade"),
        ("dice", ["rules_version"], 3, "rules_version 3, which is newer"),
        ("dice", ["format_version"], 0, "versions start at 1"),
        ("dice", ["format_version"], True, "'format_version' must be a whole number"),
        ("dice", ["game"], "chess", "There is no game 'chess'. The games are: dice, cards"),
        ("dice", ["rules", "jokers"], 1, "There is no house rule 'jokers'"),
        ("dice", ["players"], [{"name": "Ann"}], "is for 2 to 6 players, not 1"),
        ("dice", ["players", 1, "name"], "", "The player in seat 1: A name cannot be empty."),
        ("dice", ["players", 2, "bot"], "\x1b[2J", "The player in seat 2: 'bot' must be printable text"),
        ("dice", ["players", 2, "character"], "\ud800", "The player in seat 2: 'character' must be printable text"),
        ("dice", ["resigned"], [3], "'resigned' must list seats from 0 to 2"),
        ("dice", ["moves"], ..., "The record has no 'moves'."),
        ("dice", ["moves", -1], ..., "cut off: it says that the game ended, but stops after move"),
        ("dice", ["moves", 0], "stop", "Move 1 ('stop'): Roll first"),
        ("dice", ["moves", 1], "127", "Move 2 ('127'): '127' is not a roll"),
        ("dice", ["moves", 1], 126, "Move 2 (126): A move must be text."),
        ("dice", ["moves", 1], "111", "Move 2 ('111'): The committed seed gives '"),
        ("dice", ["luck", "seed"], "mine", "The record's luck: the seed does not match the commitment."),
        ("dice", ["luck", "contributions", 0], "0000", "): The committed seed gives '"),
        ("dice", ["luck", "contributions"], [""] * 5000, "are longer than 4096 characters in all"),
        ("dice", ["result", "scores", 0], 99, "gives scores as [99, 39, 22], but its moves give [24, 39, 22]"),
        ("dice", ["result", "winners"], [0], "gives winners as [0], but its moves give [1]"),
        ("cards", ["deck"], ..., "The record has no 'deck'."),
        ("cards", ["moves", 1], "order 30", "Move 2 ('order 30'): Chance cannot give 'order 30' here."),
        ("cards", ["moves", 16], "move 1.1", "Move 17 ('move 1.1'): Reserve an Order first"),
        ("cards", ["moves", 24], "reserve 4.1", "Move 25 ('reserve 4.1'): Ann has reserved that Order."),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_damaged_record(game, path, value, message):
    assert message in refusal(changed(game, path, value))


def test_a_move_after_the_end():
    moves = json.loads(SAMPLES["dice"])["moves"]
    assert refusal(changed("dice", ["moves"], [*moves, "roll"])) == f"Move {len(moves) + 1} ('roll'): The game is over."


def paths(node, path=()):
    """The path of every value, but of only the first two in a list."""
    children = node.items() if isinstance(node, dict) else enumerate(node[:2]) if isinstance(node, list) else []
    return [found for key, child in children for found in [(*path, key), *paths(child, (*path, key))]]


PLACES = [(game, path) for game, text in SAMPLES.items() for path in paths(json.loads(text))]
ODD_VALUES = [..., None, True, -1, 10**400, 1.5, float("nan"), "", "\ud800", "x" * 10_000, [], [[]], {}, {"": {}}]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


def assert_refused_briefly_or_still_a_record(text):
    try:
        match = parse_record(text, GAMES)
    except BadRecord as error:
        assert str(error).isprintable()
        assert str(error).endswith(".")
        assert len(str(error)) < 400
    else:
        saved = dump_record(match).encode()
        assert dump_record(parse_record(saved.decode(), GAMES)).encode() == saved


@pytest.mark.parametrize("value", ODD_VALUES, ids=lambda value: ascii(value)[:12])
def test_an_odd_value_in_every_place(value):
    for game, path in PLACES:
        if game == "dice" or path[0] in ("deck", "rules", "moves"):
            assert_refused_briefly_or_still_a_record(changed(game, path, value))


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.sampled_from(PLACES), ANY_JSON)
def test_any_json_in_any_place(place, value):
    assert_refused_briefly_or_still_a_record(changed(*place, value))
