"""Holding a tournament, from the bots that were named to the standings."""

import math
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from burgernight.core.errors import BadInput
from burgernight.core.game import GameDefinition
from burgernight.core.house_rules import HEAD_START, head_start
from burgernight.core.shapes import Json
from burgernight.core.text import quote
from burgernight.lab.running import Runner, RunResult
from burgernight.lab.tournament.bot_process import BotLimits, close_kept
from burgernight.lab.tournament.entrants import Entrant, find_entrants, try_loading
from burgernight.lab.tournament.games import Conditions, TournamentGames
from burgernight.lab.tournament.schedule import Schedule
from burgernight.lab.tournament.shapes import TournamentSummary
from burgernight.library.extras import require_extra
from burgernight.library.game import AnyBot

# Python and the game take about half of this.
_LEAST_MEMORY_MB: Final = 64


class HeldTournament(NamedTuple):
    summary: TournamentSummary
    job: TournamentGames
    played: RunResult


def hold_tournament(
    game: GameDefinition,
    bots: Sequence[AnyBot],
    *,
    games: int,
    players: int,
    rules: Mapping[str, object],
    deck: Json | None,
    seed: int,
    limits: BotLimits,
    runner: Runner,
) -> HeldTournament:
    require_extra("tournament", "A tournament")
    _check(limits)
    setup = game.setup(players, {name: value for name, value in rules.items() if name != HEAD_START}, deck)
    stored_deck = setup.deck.to_json(images=runner.outputs.records is not None) if setup.deck else None
    conditions = Conditions(secrets.token_hex(8), game.name, players, setup.rules, stored_deck, limits)
    try:
        found = find_entrants(game, bots, runner.tell)
        everyone = _with_head_starts(try_loading(found, conditions.process_of), game, rules)
        entrants, left_out = [each for each in everyone if not each.problem], [e for e in everyone if e.problem]
        if len(entrants) < players:
            causes = "".join(f"\n{each.name}: {each.problem}" for each in left_out if not each.is_helper)
            raise BadInput(f"Tables of {players} need at least {players} bots that load, not {len(entrants)}.{causes}")
        schedule = Schedule(len(entrants), players, math.ceil(games / players), seed)
        while not schedule.all_meet:
            schedule = replace(schedule, rounds=schedule.rounds + 1)
        if (planned := schedule.rounds * players) != games:
            about = "" if players == 2 else "about "
            runner.tell(f"Each pairing plays {about}{planned} games, so that all meet, on each deal from each seat.")
        outputs = runner.outputs
        job = TournamentGames(conditions, tuple(entrants), schedule, outputs.records is not None, outputs.rows)
        if not runner.plays_here:
            close_kept(conditions.id)
        from burgernight.lab.tournament.results import TournamentResults

        results = TournamentResults(job)
        played = runner.play(job, schedule.games, results.count)
    finally:
        close_kept(conditions.id)
    return HeldTournament(results.summary(left_out), job, played)


def _check(limits: BotLimits) -> None:
    for purpose, seconds in (("a move", limits.move_seconds), ("loading", limits.load_seconds)):
        if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds < math.inf:
            raise BadInput(f"The time for {purpose} must be a number of seconds above 0, not {quote(seconds)}.")
    if limits.memory_mb < _LEAST_MEMORY_MB:
        raise BadInput(f"The limit of memory must be at least {_LEAST_MEMORY_MB} MB, not {limits.memory_mb}.")


def _with_head_starts(everyone: list[Entrant], game: GameDefinition, rules: Mapping[str, object]) -> list[Entrant]:
    """A head start belongs to a bot, so the rule has an amount for each."""
    names = [each.name for each in everyone if not each.is_helper]
    try:
        amounts = dict(zip(names, head_start(game.read_rules(len(names), rules)), strict=False))
    except BadInput as error:
        raise BadInput(f"{error} In a tournament it has an amount for each bot: {', '.join(names)}.") from None
    return [replace(each, head_start=amounts.get(each.name, 0)) for each in everyone]
