"""Playing a tournament's games. Each depends only on its number."""

import json
import time
from contextlib import AbstractContextManager, ExitStack
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Final, NamedTuple

from burgernight.core.bot import BotPolicy
from burgernight.core.game import Setup
from burgernight.core.house_rules import with_head_start
from burgernight.core.match import Match
from burgernight.core.public import SEEDS
from burgernight.core.record import dump_record
from burgernight.core.rng import Rng
from burgernight.core.shapes import Json, Rules
from burgernight.core.state import SeatView
from burgernight.games import GAMES
from burgernight.lab import data
from burgernight.lab.batches import Batch
from burgernight.lab.running import run_code
from burgernight.lab.tournament.bot_host import HostedBot
from burgernight.lab.tournament.bot_process import BotFailed, BotLimits, BotProcess, borrowed
from burgernight.lab.tournament.entrants import Entrant, printable
from burgernight.lab.tournament.schedule import Schedule
from burgernight.lab.tournament.shapes import ForfeitJson
from burgernight.library.bots import MOST_MOVES
from burgernight.library.seats import bot_players, seat_bots

_STAND_IN: Final = "normal"


class GameOutcome(NamedTuple):
    round: int
    entrants: list[int]  # by seat
    places: list[int]  # by seat: how many finished ahead of it
    forfeited: list[int]  # seats
    called_off: bool


@dataclass
class TournamentBatch(Batch):
    outcomes: list[GameOutcome] = field(default_factory=list)
    first_forfeits: dict[int, ForfeitJson] = field(default_factory=dict)  # by entrant


@dataclass(frozen=True)
class Conditions:
    """What holds for every game of one tournament."""

    id: str  # tells its bots' processes from another's
    game: str
    seats: int
    rules: Rules
    deck: Json | None
    limits: BotLimits

    def process_of(self, entrant: Entrant) -> AbstractContextManager[BotProcess]:
        assert not isinstance(entrant.bot, str)
        hosted = HostedBot(entrant.name, entrant.bot, self.game, self.seats, self.rules, self.deck)
        return borrowed(self.id, hosted, self.limits)


class _BotElsewhere(BotPolicy):
    def __init__(self, rng: Rng, process: BotProcess, deck: object) -> None:
        super().__init__(rng)
        self.process = process
        self.seed = 0  # of its latest View
        self._deck = deck

    def choose(self, view: SeatView) -> int:
        self.seed = self.rng.below(SEEDS)
        return self.process.choose(view, self.seed, self._deck)


@dataclass(frozen=True)
class TournamentGames:
    conditions: Conditions
    entrants: tuple[Entrant, ...]
    schedule: Schedule
    keep_records: bool
    rows: data.WantedRows

    def record_prefix(self) -> str:
        conditions = self.conditions
        # The same in whichever folder the bots lie.
        bots = [(each.name, each.head_start, getattr(each.bot, "source", None)) for each in self.entrants]
        return f"{conditions.game}-{run_code([conditions.rules, conditions.deck, asdict(self.schedule), bots])}"

    def columns(self) -> tuple[list[str], list[str]]:
        seats = self.conditions.seats
        return [*data.game_columns(seats), "deal", *data.by_seat("forfeit", seats)], data.decision_columns(seats)

    def __call__(self, numbers: range) -> TournamentBatch:
        conditions, batch = self.conditions, TournamentBatch()
        setup = GAMES[conditions.game].setup(conditions.seats, conditions.rules, conditions.deck)
        began = time.perf_counter()
        for number in numbers:
            self._play(setup, number, batch)
        batch.tally.games, batch.seconds = len(numbers), time.perf_counter() - began
        return batch

    def _play(self, setup: Setup, number: int, batch: TournamentBatch) -> None:
        deal, seated = self.schedule.game(number)
        entrants = [self.entrants[each] for each in seated]
        names = [entrant.name for entrant in entrants]
        setup = replace(setup, rules=with_head_start(setup.rules, [entrant.head_start for entrant in entrants]))
        match = Match(setup, bot_players(names))
        with ExitStack() as processes:

            def seat(entrant: Entrant, rng: Rng) -> BotPolicy:
                if isinstance(entrant.bot, str):
                    return setup.game.bot(entrant.bot, rng)
                return _BotElsewhere(rng, processes.enter_context(self.conditions.process_of(entrant)), setup.deck)

            makers = [partial(seat, entrant) for entrant in entrants]
            forfeits = _play_out(number, match, *seat_bots(list(makers), f"{self.schedule.seed}:{deal}"))
        places = _places(match)
        called_off = not match.state.over and len(match.state.in_the_race()) > 1
        batch.outcomes.append(GameOutcome(deal, seated, places, match.resigned, called_off))
        batch.steps += len(match.moves)
        causes = [""] * setup.seats
        for forfeit in forfeits:
            batch.first_forfeits.setdefault(seated[forfeit["seat"]], forfeit)
            causes[forfeit["seat"]] = forfeit["cause"]
        if self.keep_records:
            batch.records[number] = _record(match, forfeits)
        winners = [at for at, place in enumerate(places) if place == 0]
        self.rows.add(batch, number, match, names, winners, deal + 1, *causes)


def _play_out(number: int, match: Match, bots: list[BotPolicy], luck: Rng) -> list[ForfeitJson]:
    """A bot that fails resigns. A stand-in plays its seat while two or more others are still in the race."""
    state = match.state
    forfeits: list[ForfeitJson] = []
    match.settle(luck)
    while not state.over and len(forfeits) < state.seats - 1 and len(match.moves) <= MOST_MOVES:
        seat, bot = state.actor, bots[state.actor]
        try:
            match.push(bot.choose(state.view(seat)))
        except BotFailed as failure:
            assert isinstance(bot, _BotElsewhere)
            bot.process.end_game()
            cause = printable(f"It {failure}")
            forfeits.append(ForfeitJson(game=number + 1, seat=seat, move=len(match.moves), seed=bot.seed, cause=cause))
            forfeits[-1]["record"] = _record(match, forfeits)
            match.resign(seat)
            bots[seat] = match.setup.game.bot(_STAND_IN, bot.rng)
        match.settle(luck)
    return forfeits


def _places(match: Match) -> list[int]:
    """Those who forfeit share the last place."""
    state = match.state
    ranks = [[0] if state.has_resigned(seat) else [1, *state.standing(seat)] for seat in range(state.seats)]
    return [sum(other > rank for other in ranks) for rank in ranks]


def _record(match: Match, forfeits: list[ForfeitJson]) -> str:
    if not forfeits:
        return dump_record(match)
    told = [{name: value for name, value in each.items() if name not in ("game", "record")} for each in forfeits]
    return f'{{\n "forfeits": {json.dumps(told, ensure_ascii=False)},{dump_record(match).removeprefix("{")}'
