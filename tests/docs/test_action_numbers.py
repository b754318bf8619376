"""The numbers of actions that the docs promise, which the library and the environments share."""

import burgernight as bn
from burgernight.envs import cards_env, dice_env

FIRST_OF_EACH_ROW = {
    0: "reserve 1.1",
    20: "fulfil 1.1",
    40: "move 1.1",
    60: "pick 1.1",
    80: "draw 1",
    83: "lay 1",
    86: "draw special",
    87: "end",
    88: "tip dollar",
    89: "tip ingredients",
    90: "play secret-sauce",
    122: "replace bacon",
    138: "pick bacon from 0",
    218: "give bacon to 0",
}


def test_the_environments_number_actions_as_their_page_says():
    assert [dice_env().action_text(number) for number in range(4)] == ["roll", "stop", "this", "next"]
    cards = cards_env()
    assert cards.action_space("player_0").n == 298
    assert {number: cards.action_text(number) for number in FIRST_OF_EACH_ROW} == FIRST_OF_EACH_ROW


def test_the_library_has_the_same_numbers():
    for name, env in (("dice", dice_env()), ("cards", cards_env())):
        game, bot = bn.Game(name, seed=1), bn.load_bot("normal")
        while not game.over:
            assert list(game.actions) == [env.action_number(move) for move in game.legal_moves]
            game.play(bot.choose(game.view(game.seat)))
