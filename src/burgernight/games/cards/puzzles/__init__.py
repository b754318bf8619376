"""Big Fat Burger puzzles. Their chances come from playouts."""

from collections.abc import Callable
from pathlib import Path

from burgernight.core.coach import Reason
from burgernight.core.puzzles import PuzzleKit, Steps, move_name, split_moves
from burgernight.core.shapes import Phrase, PuzzleAnswer
from burgernight.core.state import GameState
from burgernight.games.cards.coach.words import move_words
from burgernight.games.cards.puzzles.reasons import reason_for_answer
from burgernight.games.cards.rules.state import CardsState


class CardsPuzzles(PuzzleKit):
    file = Path(__file__).parent / "puzzles.json.gz"
    seats = (2, 2, 3, 2, 2, 4, 2, 3)
    # Whoever comes to a position has had no chance to remember the payments.
    rules = (("dollars", "open"),)
    last_rounds = 2
    exact = False

    def examine(self, state: GameState, seed: str, is_wanted: Callable[[str], bool]) -> PuzzleAnswer | None:
        from burgernight.games.cards.puzzles.finding import examine

        assert isinstance(state, CardsState)
        return examine(state, seed, is_wanted)

    def words(self, state: GameState, action: int) -> Phrase:
        assert isinstance(state, CardsState)
        return move_words(state.table, action)

    def why(self, state: GameState, steps: Steps, answer: PuzzleAnswer) -> Reason:
        assert isinstance(state, CardsState)
        rest = split_moves(answer["right"][move_name(state, steps)])
        return reason_for_answer(state, steps, rest, split_moves(answer["obvious"]))
