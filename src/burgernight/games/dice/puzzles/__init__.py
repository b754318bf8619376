"""Burger Dice puzzles. Their chances are exact."""

from collections.abc import Callable
from pathlib import Path

from burgernight.core.coach import Reason
from burgernight.core.puzzles import PuzzleKit, Steps
from burgernight.core.shapes import Phrase, PuzzleAnswer
from burgernight.core.state import GameState
from burgernight.core.text import phrase
from burgernight.games.dice.rules.state import DiceState


class DicePuzzles(PuzzleKit):
    file = Path(__file__).parent / "puzzles.json.gz"
    seats = (2, 2, 3, 2, 2, 4)
    last_rounds = 4
    exact = True

    def share(self, kind: str) -> float:
        """There are four kinds in which to roll, and they are the commonest. Always rolling must not do well."""
        return 0.14 if kind.startswith("roll") else 0.36

    def examine(self, state: GameState, seed: str, is_wanted: Callable[[str], bool]) -> PuzzleAnswer | None:
        from burgernight.games.dice.puzzles.finding import examine

        assert isinstance(state, DiceState)
        return examine(state, is_wanted)

    def words(self, state: GameState, action: int) -> Phrase:
        return phrase(f"dice.do.{state.action_text(action)}")

    def why(self, state: GameState, steps: Steps, answer: PuzzleAnswer) -> Reason:
        """The coach's sentence is stored, since it comes from the solver."""
        return Reason(answer["why"], answer["marks"])
