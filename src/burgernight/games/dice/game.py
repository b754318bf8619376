"""Burger Dice's entry in the registry."""

from pathlib import Path
from typing import Final

from burgernight.core.bot import RandomBot
from burgernight.core.coach import Coach
from burgernight.core.display import Display
from burgernight.core.encoding import Encoding
from burgernight.core.game import GameDefinition, Setup
from burgernight.core.public import View
from burgernight.core.puzzles import PuzzleKit
from burgernight.core.secrecy import Secrecy
from burgernight.core.state import GameState
from burgernight.games.dice.bots.expert import ExpertDiceBot
from burgernight.games.dice.bots.levels import LEVELS
from burgernight.games.dice.bots.simple import EasyDiceBot, NormalDiceBot
from burgernight.games.dice.rules.companion import DiceCompanion
from burgernight.games.dice.rules.play import HEAD_START_RULE, HOUSE_RULES, RULES_VERSION, DiceRules
from burgernight.games.dice.rules.shapes import DiceEvent, DiceStrategy, DiceViewJson
from burgernight.games.dice.rules.state import DiceState


def _start(setup: Setup) -> GameState:
    return DiceState(setup.seats, DiceRules(setup.rules, setup.real_dice, setup.rules_version))


def _display() -> Display:
    from burgernight.games.dice.show.display import DiceDisplay

    return DiceDisplay()


def _public_view() -> type[View]:
    from burgernight.games.dice.show.public import DiceView

    return DiceView


def _encoding(start: DiceState) -> Encoding:
    from burgernight.games.dice.show.encoding import DiceEncoding

    return DiceEncoding(start)


def _puzzles() -> PuzzleKit:
    from burgernight.games.dice.puzzles import DicePuzzles

    return DicePuzzles()


def _coach() -> Coach:
    from burgernight.games.dice.coach import DiceCoach

    return DiceCoach()


DICE: Final = GameDefinition(
    name="dice",
    title="Burger Dice",
    seats=range(2, 7),
    start=_start,
    bots={"random": RandomBot, "easy": EasyDiceBot, "normal": NormalDiceBot, "expert": ExpertDiceBot, **LEVELS},
    levels=tuple(LEVELS),
    house_rules=HOUSE_RULES,
    head_start=HEAD_START_RULE,
    presets={
        "quick": {"target": 25},
        "long": {"target": 100},
        "children": {"target": 30, "bust_at": 5, "noted_points": "safe"},
    },
    view_shape=DiceViewJson,
    event_shape=DiceEvent,
    guide_shape=DiceStrategy,
    rules_version=RULES_VERSION,
    beats={
        "dice.rolled": 0.7,
        "dice.no_bun": 0.9,
        "dice.placed": 0.9,
        "dice.noted": 0.6,
        "dice.banked": 1.0,
        "dice.bust": 1.3,
        "dice.final_round": 1.4,
        "dice.tie_break": 1.4,
    },
    coach=_coach,
    has_solver=True,
    companion=DiceCompanion(),
    lesson=Path(__file__).parent / "coach" / "lesson.json",
    puzzles=_puzzles,
    display=_display,
    public_view=_public_view,
    encoding=_encoding,
    secrecy=Secrecy(),
)
