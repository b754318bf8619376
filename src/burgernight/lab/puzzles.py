"""Finding puzzles in seeded games between bots, and giving each a day."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from typing import Final

from burgernight.core.game import GameDefinition, Setup
from burgernight.core.loop import ask_bot
from burgernight.core.puzzles import PuzzleKit
from burgernight.core.rng import Rng
from burgernight.core.shapes import PuzzleAnswer, PuzzleFile, StoredPuzzle
from burgernight.core.state import CHANCE, GameState

_BOT: Final = "normal"
# Of so many puzzles, one is kept for "more" and never has a day.
_ONE_MORE_IN: Final = 3


def no_puzzles(game: GameDefinition, kit: PuzzleKit, seed: int, first_day: date) -> PuzzleFile:
    setup = game.setup(kit.seats[0], dict(kit.rules))
    return {
        "seed": seed,
        "games_played": 0,
        "first_day": first_day.isoformat(),
        "rules": setup.stored_rules(),
        "rules_version": setup.rules_version,
        "deck": dict(setup.deck.to_json()) if setup.deck else None,
        "daily": [],
        "more": [],
    }


def add_puzzles(game: GameDefinition, kit: PuzzleKit, file: PuzzleFile, goes_on: Callable[[int], bool]) -> None:
    """Plays on after the file's last game while `goes_on`, which is told how many are new. No earlier one moves."""
    setups = {
        seats: game.setup(seats, file["rules"], file["deck"], rules_version=file["rules_version"])
        for seats in kit.seats
    }
    answers = [puzzle["answer"] for puzzle in file["daily"] + file["more"]]
    found: list[StoredPuzzle] = []
    while goes_on(len(found)):
        number = file["games_played"]
        setup = setups[kit.seats[number % len(kit.seats)]]
        if puzzle := _puzzle_in_game(kit, setup, f"{file['seed']} {number}", answers):
            found.append(puzzle)
            answers.append(puzzle["answer"])
        file["games_played"] += 1
    for puzzle in _mixed(found):
        is_more = (len(file["daily"]) + len(file["more"])) % _ONE_MORE_IN == 1
        (file["more"] if is_more else file["daily"]).append(puzzle)


def _puzzle_in_game(kit: PuzzleKit, setup: Setup, seed: str, known: list[PuzzleAnswer]) -> StoredPuzzle | None:
    """One at most. One with the very chances of a known puzzle is that puzzle again."""
    state, rng = setup.start(), Rng(seed)
    bot = setup.game.bot(_BOT, rng)
    moves: list[str] = []
    decisions: dict[int, GameState] = {}
    while not state.over:
        if state.actor == CHANCE:
            move = state.outcome_at(rng.below(state.ticket_count()))
        else:
            decisions[len(moves)] = state.copy()
            move = ask_bot(bot, state)
        moves.append(state.move_text(move))
        state.push(move)

    def is_wanted(kind: str) -> bool:
        return sum(answer["kind"] == kind for answer in known) < 2 + kit.share(kind) * len(known)

    for played, position in decisions.items():
        is_late = position.turn >= state.turn - kit.last_rounds * setup.seats
        answer = kit.examine(position, f"{seed} {played}", is_wanted) if is_late else None
        if answer and all(answer["chances"] != other["chances"] for other in known):
            return {"seats": setup.seats, "moves": ",".join(moves[:played]), "answer": answer}
    return None


def _mixed(puzzles: list[StoredPuzzle]) -> list[StoredPuzzle]:
    """Each kind is spread over the whole list, but not so evenly that a day's answer can be foreseen."""
    counts = Counter(puzzle["answer"]["kind"] for puzzle in puzzles)
    seen: Counter[str] = Counter()

    def place(puzzle: StoredPuzzle) -> float:
        kind = puzzle["answer"]["kind"]
        seen[kind] += 1
        return (seen[kind] - Rng(puzzle["moves"]).below(1000) / 1000) / counts[kind]

    return sorted(puzzles, key=place)
