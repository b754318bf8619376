"""Positions and games for the solver's tests."""

from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.games.dice.game import DICE
from burgernight.games.dice.solver.solution import solution

# Every value of every house rule, with each pair of final_round and noted_points.
SMALL_GAMES = [
    {"target": 10, "bust_at": 3, "final_round": "others", "noted_points": "safe"},
    {"target": 13, "bust_at": 4, "final_round": "everyone", "noted_points": "at_risk"},
    {"target": 11, "bust_at": 5, "final_round": "others", "noted_points": "at_risk"},
    {"target": 10, "bust_at": 6, "final_round": "everyone", "noted_points": "safe"},
]


def name(rules):
    return "-".join(map(str, rules.values())) or "default"


def solved(**rules):
    return solution(DICE.setup(2, rules).start().rules)


def table_after(banked, rolls="", seats=2, **rules):
    """The position after turns that scored `banked`, and then some rolls of the next."""
    table = DICE.setup(seats, rules).start()
    for points in banked:
        table.end_turn(points, False)
    for roll in rolls.split():
        table.push(table.read_move("roll"))
        table.push(table.read_move(roll))
    return table


def played(levels, seed, **rules):
    match = Match(DICE.setup(len(levels), rules), [Player(f"P{seat}", level) for seat, level in enumerate(levels)])
    rng = Rng(seed)
    bots = [DICE.bot(level, rng) for level in levels]
    while not match.state.over:
        match.push(bots[match.state.actor].choose(match.state.view(match.state.actor)))
        match.settle(rng)
    return match


def positions(match):
    """Every position of a match but the last."""
    table = match.setup.start()
    for text in match.moves:
        yield table.copy()
        table.push(table.read_move(text))
