"""Prints which build this is, and then a line for each seeded game between bots, with a digest of all its moves."""

import hashlib
from itertools import cycle, islice

from burgernight.core.build import build_name
from burgernight.core.game import GameDefinition
from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.games import GAMES

GAMES_OF_EACH_SIZE = 24


def describe_game(game: GameDefinition, levels: list[str], seed: str) -> str:
    """The game is played move by move, and then again by the fast loop."""
    setup = game.setup(len(levels))
    match, luck = Match(setup, [Player(f"Player {seat}") for seat in range(setup.seats)]), Rng(seed)
    bots = [game.bot(level, Rng(f"{seed} {seat}")) for seat, level in enumerate(levels)]
    notes = match.settle(luck)
    while not match.state.over:
        notes += match.push(bots[match.state.actor].choose(match.state.view(match.state.actor)))
        notes += match.settle(luck)
    if not any(bot.slow for bot in bots):
        state, bots = setup.start(), [game.bot(level, Rng(f"{seed} {seat}")) for seat, level in enumerate(levels)]
        assert (play_out(state, bots, Rng(seed)), state.scores()) == (len(match.moves), match.state.scores())
    digest = hashlib.sha256(repr((match.moves, notes)).encode()).hexdigest()[:16]
    return f"{game.name} {','.join(levels)} seed {seed}: {len(match.moves)} moves {digest} {match.state.scores()}"


def main() -> None:
    print(build_name())
    for game in GAMES.values():
        bots = {level: game.bot(level, Rng(0)) for level in game.bots}
        # Levels of one class differ only by a number.
        for level in {type(bot): level for level, bot in bots.items() if bot.slow}.values():
            for others in (1, 3):
                print(describe_game(game, [level, *["normal"] * others], "0"))
        quick = cycle(level for level, bot in bots.items() if not bot.slow)
        for seats in game.seats:
            for number in range(GAMES_OF_EACH_SIZE):
                print(describe_game(game, list(islice(quick, seats)), str(number)))


if __name__ == "__main__":
    main()
