"""Making a file of puzzles, and adding to one."""

import copy
from datetime import date

from burgernight.core.puzzles import read_puzzles, split_moves, write_puzzles
from burgernight.games import GAMES
from burgernight.lab.puzzles import add_puzzles, no_puzzles
from burgernight.tables.puzzles import position, puzzle


def dice_file(seed, count):
    game = GAMES["dice"]
    file = no_puzzles(game, game.puzzles(), seed, date(2030, 1, 1))
    add_puzzles(game, game.puzzles(), file, lambda found: found < count)
    return file


def test_a_seed_always_gives_the_same_file():
    assert write_puzzles(dice_file(1, 3)) == write_puzzles(dice_file(1, 3)) != write_puzzles(dice_file(2, 3))


def test_adding_puzzles_leaves_each_day_its_own():
    file = dice_file(1, 6)
    before = copy.deepcopy(file)
    add_puzzles(GAMES["dice"], GAMES["dice"].puzzles(), file, lambda found: found < 6)
    assert (file["daily"][:4], file["more"][:2]) == (before["daily"], before["more"])
    assert len({each["moves"] for each in file["daily"] + file["more"]}) == 12
    assert puzzle(GAMES["dice"], write_puzzles(file), "2030-01-04") == puzzle(
        GAMES["dice"], write_puzzles(before), "2030-01-04"
    )


def test_a_card_puzzle_is_found_again_and_normal_gets_it_wrong():
    """Of several, since a network that was trained anew may not propose every one."""
    game, kit = GAMES["cards"], GAMES["cards"].puzzles()
    file = read_puzzles(kit.file.read_bytes())
    for each in sorted(file["more"], key=lambda each: len(each["answer"]["chances"]))[:8]:
        _, state, _ = position(game, file, each)
        assert kit.examine(state, "afresh", lambda kind: False) is None
        if answer := kit.examine(state, "afresh", lambda kind: True):
            break
    assert answer["right"].keys() == each["answer"]["right"].keys()
    normal = state.action_text(game.bot("normal", None).choose(state.view(state.actor)))
    assert split_moves(answer["obvious"])[0] == normal
