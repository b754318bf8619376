"""Big Fat Burger puzzles. Their chances come from playouts."""

from collections.abc import Callable
from pathlib import Path

from burgernight.core.coach import Reason
from burgernight.core.puzzles import PuzzleKit, Steps, after, after_texts, lead, move_name, split_moves
from burgernight.core.shapes import Phrase, PuzzleAnswer
from burgernight.core.state import GameState
from burgernight.core.text import phrase
from burgernight.games.cards.coach.words import explain, move_words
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
        """The coach looks no further than the move, so what the turn does to the game's end is said first."""
        assert isinstance(state, CardsState)
        obvious = state.read_move(split_moves(answer["obvious"])[0])
        why, marks = explain(state.view(state.actor), steps[0], None if obvious == steps[0] else obvious, steps[1:])
        end = after_texts(after(state, steps), split_moves(answer["right"][move_name(state, steps)]))
        if end.table.last_round and not state.table.last_round and lead(end, state.actor) >= 0:
            if why["key"] == "cards.coach.last_round":
                return Reason(phrase("puzzle.cards.ahead", why=why, seat=state.actor), marks)
            return Reason(phrase("puzzle.cards.ends", why=why), marks)
        if not end.table.last_round and 0 in after(state, [obvious]).table.piles:
            return Reason(phrase("puzzle.cards.goes_on", why=why), marks)
        return Reason(why, marks)
