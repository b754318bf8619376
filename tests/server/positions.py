"""Served tables with known luck, and in each phase of a turn. They are stored, then played through a server."""

import copy
import json
import random
from functools import cache
from pathlib import Path

from burgernight.core.luck import Luck
from burgernight.core.match import Match
from burgernight.games import GAMES
from burgernight.tables.requests import settle_chance
from tests.cards.decisions import decision_names
from tests.server.players import THREE
from tests.serving import TableClient

PHASES = {
    "dice": {"first_roll", "rolling", "choice", "final_round", "tie_break"},
    "cards": {*decision_names(), "last_round"},
}
RULES = {"dice": {"target": 10}, "cards": {}}
# A deck that stays as it is, and has few enough track cards for random players to empty the mat.
DECKS = {"dice": None, "cards": json.loads((Path(__file__).parents[1] / "samples/cards-v1.json").read_bytes())["deck"]}


def phase_of(view):
    if "task" in view:
        return "last_round" if view["last_round"] and view["task"] == "main" else view["task"]
    if view["choice"]:
        return "choice"
    if view["stage"] != "main":
        return view["stage"]
    return "first_roll" if view["first_roll"] else "rolling"


def random_game(game, seed):
    """After each move of three random players: the state, and the moves so far, grouped as the server stores them."""
    rng = random.Random(seed)
    match = Match(GAMES[game].setup(3, RULES[game], DECKS[game]), [], Luck(seed))
    history = [settle_chance(match.state.copy(), match.luck, 0)]
    while True:
        for move in history[-1]:
            match.play(move)
        if match.state.over:
            return
        yield match.state, history
        state, action = match.state.copy(), rng.choice(match.state.legal_actions())
        text = state.action_text(action)
        state.push(action)
        history.append([text, *settle_chance(state, match.luck, match.drawn)])


@cache
def ways_into_each_phase(game):
    """A seed and a history for each phase, with seat 0 to act."""
    found = {}
    for seed in map(str, range(500)):
        for state, history in random_game(game, seed):
            if state.actor == 0 and len(history) > 1:
                found.setdefault(phase_of(state.view(0).to_json()), (seed, history.copy()))
        if found.keys() == PHASES[game]:
            return found
    raise AssertionError(f"no random game reaches {PHASES[game] - found.keys()}")


def table_after(server, game, seed, history):
    """Ann, who is the host, Bo and Cy."""
    model = server.new_table(game, THREE, rules=RULES[game], deck=DECKS[game])
    (opening,) = server.database.entries(model.id)
    later = [{"kind": "moves", "moves": moves, "bot": False, "at": opening["at"]} for moves in history[1:]]
    opening.update(seed=seed, moves=history[0], online=True)
    return TableClient(server, server.database.plant([opening, *later]), model.tokens)


def twin_of(table, edit=lambda entries: None):
    """The same entries, and so the same luck and tokens, under another id."""
    entries = table.server.database.entries(table.id)
    edit(entries)
    return TableClient(table.server, table.server.database.plant(entries), copy.copy(table.tokens))
