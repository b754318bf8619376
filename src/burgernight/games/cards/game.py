"""Big Fat Burger's entry in the registry."""

from functools import lru_cache
from pathlib import Path
from typing import Final

from burgernight.core.bot import RandomBot
from burgernight.core.coach import Coach
from burgernight.core.display import Display
from burgernight.core.encoding import Encoding
from burgernight.core.game import GameDefinition, Setup
from burgernight.core.public import View
from burgernight.core.puzzles import PuzzleKit
from burgernight.core.state import GameState
from burgernight.games.cards.bots.learned import ExpertCardsBot
from burgernight.games.cards.bots.levels import LEVELS
from burgernight.games.cards.bots.simple import EasyCardsBot, NormalCardsBot
from burgernight.games.cards.deck.bundled import bundled_deck as bundled_deck
from burgernight.games.cards.deck.fit import check_fit
from burgernight.games.cards.deck.hooks import about_deck, has_own_names, read_deck_file, write_deck_file
from burgernight.games.cards.deck.hooks import read_deck as read_deck
from burgernight.games.cards.rules.house_rules import HEAD_START_RULE, HOUSE_RULES, CardRules
from burgernight.games.cards.rules.pieces import MAX_SEATS
from burgernight.games.cards.rules.shapes import AboutDeck, CardsEvent, CardsViewJson, DeckJson
from burgernight.games.cards.rules.state import CardsState, new_game
from burgernight.games.cards.secrecy import CardsSecrecy


def _start(setup: Setup) -> GameState:
    return new_game(setup.deck, setup.seats, _shared_rules(tuple(setup.rules.items())))


@lru_cache(maxsize=64)
def _shared_rules(rules: tuple[tuple[str, int | str], ...]) -> CardRules:
    return CardRules(dict(rules))


def _display() -> Display:
    from burgernight.games.cards.show.display import CardsDisplay

    return CardsDisplay()


def _public_view() -> type[View]:
    from burgernight.games.cards.show.public import CardsView

    return CardsView


def _encoding(start: CardsState) -> Encoding:
    from burgernight.games.cards.show.encoding import CardsEncoding

    return CardsEncoding(start)


def _puzzles() -> PuzzleKit:
    from burgernight.games.cards.puzzles import CardsPuzzles

    return CardsPuzzles()


def _coach() -> Coach:
    from burgernight.games.cards.coach import CardsCoach

    return CardsCoach()


CARDS: Final = GameDefinition(
    name="cards",
    title="Big Fat Burger",
    seats=range(2, MAX_SEATS + 1),
    start=_start,
    bots={"random": RandomBot, "easy": EasyCardsBot, "normal": NormalCardsBot, "expert": ExpertCardsBot, **LEVELS},
    levels=tuple(LEVELS),
    house_rules=HOUSE_RULES,
    head_start=HEAD_START_RULE,
    presets={
        "long": {"deck_copies": 2},
        "children": {"dollars": "open", "hand_limit": 8, "fine": 0, "reserving": "any"},
        "tough": {"hand_limit": 4, "fine": 3, "drawing": "one_pile"},
    },
    check_deck=check_fit,
    view_shape=CardsViewJson,
    event_shape=CardsEvent,
    deck_shape=DeckJson,
    about_deck_shape=AboutDeck,
    rules_version=2,
    read_deck=read_deck,
    read_deck_file=read_deck_file,
    write_deck_file=write_deck_file,
    about_deck=about_deck,
    has_own_names=has_own_names,
    beats={
        "cards.turn": 0.5,
        "cards.reserved": 0.9,
        "cards.drew": 0.8,
        "cards.order": 0.9,
        "cards.special": 0.6,
        "cards.played": 1.4,
        "cards.stood_in": 0.7,
        "cards.fulfilled": 1.8,
        "cards.moved": 0.7,
        "cards.walked_out": 1.2,
        "cards.fined": 1.5,
        "cards.gave": 0.9,
        "cards.stole": 1.1,
        "cards.binned": 1.1,
        "cards.swapped_orders": 1.1,
        "cards.swapped_tokens": 1.1,
        "cards.last_round": 1.4,
    },
    coach=_coach,
    lesson=Path(__file__).parent / "coach" / "lesson.json",
    puzzles=_puzzles,
    display=_display,
    encoding=_encoding,
    public_view=_public_view,
    secrecy=CardsSecrecy(),
)
