"""The app's Python plays the very games that this one does."""

from tests.browser.app import RUN_PYTHON, open_a_plain_file

GAMES = """
import json
import burgernight as bn

records = []
for name, rules in (("dice", {"target": 15}), ("cards", {}), ("cards", {"hand_limit": 3, "tokens": 3})):
    searcher = bn.load_bot("expert", iterations=4) if name == "cards" else "expert"
    five = ["normal", "level1", "level2", "level3", "level4"]
    for seed, bots in enumerate((["random", "easy", "normal"], five, [searcher, "normal"])):
        game = bn.Game(name, len(bots), rules=rules, seed=seed)
        game.play_out(bots)
        records.append([game.moves, game.scores])
played = json.dumps(records)
"""


def test_the_same_seeds_give_the_same_games(new_phone, static_host):
    here = {}
    exec(GAMES, here)
    page = open_a_plain_file(new_phone().context.new_page(), static_host.url)
    assert page.evaluate(RUN_PYTHON, f"{GAMES}\nplayed") == here["played"]
    assert len(here["records"]) == 9
