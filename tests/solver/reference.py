"""A second solver, for small games: plain value iteration over positions that the real rules produce.

It shares no code with the real one, and knows nothing of bars, holders, diagonals or which rules make noting matter.
"""

from collections import Counter
from functools import cache

import numpy as np

from burgernight.games.dice.rules.placing import open_dice
from burgernight.games.dice.rules.play import MAIN_GAME, NO_ROLL, ROLL


def cap(table):
    """A turn with this many points must stop."""
    return 57 + 6 * table.rules.bust_at


def after(table, move):
    twin = table.copy()
    twin.push(move)
    return twin


def turn_key(table):
    return table.first_roll, open_dice(table.open), len(table.waste), table.closed_points, table.noted


def one_turn(start):
    """Each position of a turn, latest first: its points, and how many rolls lead to each list of options."""
    examples, nodes = {turn_key(start)[:-1]: start}, {}

    def options(rolled):
        ways = [after(rolled, way) for way in rolled.legal_actions()] if rolled.unplaced != NO_ROLL else [rolled]
        for way in ways:
            examples.setdefault(turn_key(way)[:-1], way)
        return tuple(turn_key(way) for way in ways)

    @cache
    def rolls_from(dice):
        """With nothing noted before. Returns what a bust scores, and the other outcomes."""
        table = examples[dice].copy()
        table.noted = 0
        table.push(ROLL)
        landed = [after(table, roll) for roll, _ in table.chance_outcomes()]
        busts = Counter(rolled.sheet[-1][1] for rolled in landed if rolled.turn != table.turn)
        return busts, Counter(options(rolled) for rolled in landed if not rolled.first_roll)

    def visit(key):
        if key in nodes:
            return
        points, noted = key[3] + key[4], key[4]
        busts, outcomes = rolls_from(key[:-1]) if points < cap(start) else ({}, {})
        outcomes = {tuple((*way[:-1], way[-1] + noted) for way in ways): count for ways, count in outcomes.items()}
        for ways in outcomes:
            for way in ways:
                visit(way)
        nodes[key] = points, {kept + noted * start.rules.noted_safe: count for kept, count in busts.items()}, outcomes

    visit(turn_key(start))
    return nodes


def game_key(table):
    if table.over:
        return tuple(table.winners())
    if table.stage == MAIN_GAME:
        return table.seat, tuple(table.totals)
    # Whoever has finished behind is out, whatever their total. Nobody can make up more than a turn's points.
    lead, playing = max(table.totals), [table.seat, *table.waiting]
    behind = [
        min(lead - total, cap(table) + 7) if seat in playing else total < lead
        for seat, total in enumerate(table.totals)
    ]
    return table.seat, tuple(table.waiting), tuple(behind)


def solve(start):
    """The start of every turn that can follow from `start`, and every seat's chance there."""
    nodes = one_turn(start)
    scores = sorted({points for points, _, _ in nodes.values()})
    tables, numbers, leads_to = [start], {game_key(start): 0}, []
    for table in tables:
        row = []
        for score in scores:
            ended = table.copy()
            if not table.over:
                ended.end_turn(score, False)
            row.append(numbers.setdefault(game_key(ended), len(numbers)))
            if len(numbers) > len(tables):
                tables.append(ended)
        leads_to.append(row)

    seats = np.arange(start.seats)
    over = np.array([table.over for table in tables])
    chances = np.array([seats == table.winners()[0] if table.over else seats * 0 + 1 / len(seats) for table in tables])
    mine = np.arange((~over).sum()), np.array([table.seat for table in tables])[~over]
    leads_to = np.array(leads_to)[~over]

    def better(one, other):
        return np.where((one[mine] >= other[mine])[:, None], one, other)

    while True:
        banked = {score: chances[leads_to[:, column]] for column, score in enumerate(scores)}
        worth = {}
        for key, (points, busts, outcomes) in nodes.items():
            if points >= cap(start):
                worth[key] = banked[points]
                continue
            results = [banked[kept] for kept in busts]
            results += [better(*map(worth.get, ways)) if ways[1:] else worth[ways[0]] for ways in outcomes]
            counts = np.array([*busts.values(), *outcomes.values()])
            rolling = np.tensordot(counts / counts.sum(), results, 1)
            worth[key] = rolling if key[0] else better(banked[points], rolling)
        change = np.abs(chances[~over] - worth[turn_key(start)]).max()
        chances[~over] = worth[turn_key(start)]
        if change < 1e-8:
            return list(zip(tables, chances, strict=True))
