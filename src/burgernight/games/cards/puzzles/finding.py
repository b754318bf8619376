"""Whether a position is a puzzle. The network proposes an answer, and playouts must confirm it."""

from collections import Counter
from collections.abc import Callable
from typing import Final

from burgernight.core.bot import BotPolicy
from burgernight.core.puzzles import Steps, after, after_texts, lead, move_name, whole_moves
from burgernight.core.rng import Rng
from burgernight.core.shapes import PuzzleAnswer
from burgernight.core.state import CHANCE, GameState
from burgernight.games.cards.bots.learned import LearnedCardsBot
from burgernight.games.cards.bots.network.opinions import quick_opinions
from burgernight.games.cards.bots.simple import NormalCardsBot
from burgernight.games.cards.puzzles.playouts import MoveComparison
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules.state import CardsState

_MOVES: Final = range(2, 31)
_MOST_ORDERINGS: Final = 3
# By the network's estimate: how near the best move a rival for it is, and how much the obvious move must lose.
_NEAR: Final = 0.07
_OBVIOUS_LOSES: Final = 0.15
_TURNS_TRIED: Final = 3


def examine(state: CardsState, seed: str, is_wanted: Callable[[str], bool]) -> PuzzleAnswer | None:
    if state.mid_gesture() or len(moves := list(whole_moves(state))) not in _MOVES:
        return None
    estimates = _estimates(state, moves)
    moves.sort(key=lambda move: -estimates[move])
    best, obvious = moves[0], _obvious_move(state)
    right = [move for move in moves if estimates[move] > estimates[best] - _NEAR]
    if len(right) > _MOST_ORDERINGS or estimates[obvious] > estimates[best] - _OBVIOUS_LOSES:
        return None
    kind = _kind(state, best)
    # While a tip is chosen the board does not show the piles, on which the choice depends.
    if kind == "tip":
        return None
    # Which Order a card hides can only be told by counting cards, so the point must be to end the game.
    if not is_wanted(kind) or (kind == "lay" and not _begins_last_round(state, best)):
        return None
    # Where the order is free, a move that `normal` makes anyway would be called right without the point being seen.
    plain_turn = _usual_turn(state, obvious, NormalCardsBot(Rng(seed)), seed)
    if len(right) > 1 and any(_is_part_of(state, move, plain_turn) for move in right):
        return None
    turns = {move: _usual_turn(state, move, LearnedCardsBot(Rng(seed)), seed) for move in right}
    if not all(_is_part_of(state, move, turn) for move in right for turn in turns.values()):
        return None
    # At a larger table a slower plan may hang on the whim of a player who cannot win.
    if state.seats > 2:
        next_best = _usual_turn(state, moves[len(right)], LearnedCardsBot(Rng(seed)), seed)
        if lead(after_texts(state, turns[best]), state.actor) <= lead(after_texts(state, next_best), state.actor):
            return None
    view, wrong = state.view(state.actor), moves[len(right) :]
    if not MoveComparison(view, f"{seed} pilot").look_promising(best, list({*wrong[:2], obvious})):
        return None
    chances = MoveComparison(view, f"{seed} proof").confirm(right, wrong)
    if chances is None:
        return None
    return {
        "kind": kind,
        "right": {move_name(state, move): ",".join(turns[move][len(move) :]) for move in right},
        "obvious": move_name(state, obvious),
        "chances": {move_name(state, move): round(chances[move], 2) for move in moves},
    }


def _estimates(state: CardsState, moves: list[Steps]) -> dict[Steps, float]:
    begun = list(dict.fromkeys(move[:-1] for move in moves))
    opinions = quick_opinions([after(state, steps).view(state.actor) for steps in begun])
    return {move: opinions[begun.index(move[:-1])].chances[move[-1]] for move in moves}


def _obvious_move(state: CardsState) -> Steps:
    bot, steps = NormalCardsBot(Rng(0)), list[int]()
    while (now := after(state, steps)).actor == state.actor and (not steps or now.mid_gesture()):
        steps.append(bot.choose(now.view(now.actor)))
    return tuple(steps)


def _usual_turn(state: CardsState, first: Steps, bot: BotPolicy, seed: str) -> list[str]:
    """The turn as it goes most often, with the cards that come up in it."""
    turns = [_turn(state.copy(), first, bot, Rng(f"{seed} {number}")) for number in range(_TURNS_TRIED)]
    usual = Counter(actions for actions, _ in turns).most_common(1)[0][0]
    return dict(turns)[usual]


def _turn(state: GameState, first: Steps, bot: BotPolicy, luck: Rng) -> tuple[Steps, list[str]]:
    """Its actions, and all its moves as text."""
    turn, due = state.turn, list(first)
    actions, texts = [], []
    while state.turn == turn:
        if state.actor == CHANCE:
            move = state.outcome_at(luck.below(state.ticket_count()))
        else:
            actions.append(move := due.pop(0) if due else bot.choose(state.view(state.actor)))
        texts.append(state.move_text(move))
        state.push(move)
    return tuple(actions), texts


def _begins_last_round(state: CardsState, move: Steps) -> bool:
    return not state.table.last_round and state.table.piles[a.verb_and_target(move[0])[1]] == 1


def _is_part_of(state: CardsState, move: Steps, turn: list[str]) -> bool:
    return all(state.action_text(step) in turn for step in move)


def _kind(state: CardsState, move: Steps) -> str:
    verb, target = a.verb_and_target(move[0])
    if verb == a.PLAY:
        return f"play {state.table.deck.specials[target].effect}"
    return "draw special" if verb == a.DRAW_SPECIAL else state.action_text(move[0]).split()[0]
