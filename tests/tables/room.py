"""Tables with no server: a store in memory, a clock that the test moves, and slow work done on the spot."""

import asyncio
import inspect
import json
import random

import pytest

from burgernight.core.errors import BadInput
from burgernight.games import GAMES
from burgernight.tables import keys
from burgernight.tables.interface import Tables
from burgernight.tables.limits import TableLimits
from burgernight.tables.refusal import Refusal, status_of
from burgernight.tables.registry import Registry
from burgernight.tables.seats import WantedSeat
from burgernight.tables.services import BotAnswer, Services
from burgernight.tables.watcher import Watcher

ANN, BO, CY, OPEN = WantedSeat("Ann"), WantedSeat("Bo"), WantedSeat("Cy"), WantedSeat()
EASY = WantedSeat(bot="easy")
# More rounds of the event loop than any task needs to reach its next wait for the clock.
_ROUNDS = 20


class MemoryStore:
    def __init__(self, clock):
        self.texts = {}
        self.images = {}
        self.trouble = None  # "down", or "no answer": an entry is stored, and the caller is told that it failed
        self._clock = clock
        self._codes = {}

    async def _reach(self):
        await asyncio.sleep(0)
        if self.trouble == "down":
            raise Refusal(503, "no_database")

    async def create(self, table_id, opening, images):
        if await self.table_with_code(opening["code"]):
            return False
        self.texts[table_id] = [json.dumps(opening)]
        self.images |= images
        self._codes[opening["code"]] = table_id, opening["code_expires"]
        return True

    async def append(self, table_id, number, entry):
        await self._reach()
        if number != len(self.texts[table_id]) + 1:
            return False
        self.texts[table_id].append(json.dumps(entry))
        if self.trouble:
            raise Refusal(503, "no_database")
        return True

    async def read(self, table_id, first=1):
        await self._reach()
        return list(enumerate(self.texts.get(table_id, []), 1))[first - 1 :]

    async def read_images(self, ids):
        await self._reach()
        return {name: self.images[name] for name in ids if name in self.images}

    async def table_with_code(self, code):
        await self._reach()
        table_id, expires = self._codes.get(code, (None, 0))
        return table_id if expires > self._clock.date() else None


class HandTimer:
    def __init__(self, timers, moment, callback):
        self.moment, self.callback, self._timers = moment, callback, timers

    def cancel(self):
        if self in self._timers:
            self._timers.remove(self)


class HandClock:
    def __init__(self):
        self.seconds = 0.0
        self.date_at_zero = 1e9
        self.timers = []

    def now(self):
        return self.seconds

    def date(self):
        return self.date_at_zero + self.seconds

    def call_at(self, moment, callback):
        self.timers.append(HandTimer(self.timers, moment, callback))
        return self.timers[-1]

    async def run_until(self, end):
        while True:
            for _ in range(_ROUNDS):
                await asyncio.sleep(0)
            timer = min(self.timers, key=lambda timer: timer.moment, default=None)
            if timer is None or timer.moment > end:
                self.seconds = end
                return
            self.seconds = max(self.seconds, timer.moment)
            timer.cancel()
            timer.callback()


class WorkOnTheSpot:
    def get_ready(self, game, hints, bots):
        pass

    async def bot_move(self, setup, bot, view, attention):
        return BotAnswer(bot.choose(view), bot, 0.0)

    async def hint(self, setup, view, position):
        return setup.game.coach().hint(view)

    def own_bot(self, game, level):
        return None


class Room:
    """Each call returns once the tables have done all that is due."""

    def __init__(self, runner):
        self.clock = HandClock()
        self.store = MemoryStore(self.clock)
        self.slow_work = WorkOnTheSpot()
        self.registry = None
        self._runner = runner
        self.restart()

    def restart(self, **limits):
        if self.registry:
            self.registry.stop()
        self.registry = Registry(Services(GAMES, self.store, self.clock, self.slow_work), TableLimits(**limits))
        self.tables = Tables(self.registry)
        self.do(self.registry.start)

    def do(self, work, *arguments, **more):
        async def run():
            try:
                result = work(*arguments, **more)
                return await result if inspect.isawaitable(result) else result
            finally:
                await self.clock.run_until(self.clock.seconds)

        return self._runner.run(run())

    def wait(self, seconds):
        self.do(self.clock.run_until, self.clock.seconds + seconds)

    def new_table(self, game, seats=(ANN, BO), **more):
        return Table(self, **self.do(self.tables.new_table, game, seats, **more))


class Table:
    def __init__(self, room, id, tokens):
        self.room, self.id, self.tokens = room, id, tokens

    def hashes(self, seats):
        return keys.hashes_of(self.tokens[seat] for seat in seats)

    def by(self, *seats):
        """A device with these seats' tokens."""
        return RoomDevice(self, self.hashes(seats))

    @property
    def everyone(self):
        return self.by(*(seat for seat, token in enumerate(self.tokens) if token))

    def look(self, *seats):
        return self.by(*seats).look()

    def story(self):
        return [event["key"] for event in self.look()["events"]]

    def entries(self):
        return [json.loads(text) for text in self.room.store.texts[self.id]]

    def join(self, name, **more):
        token = self.by().join(name, **more)
        (seat,) = Table(self.room, self.id, [token]).look(0)["mine"]
        self.tokens[seat] = token
        return seat

    def close(self, *seats):
        self.room.do(self.room.tables.close, self.id, self.hashes(seats))

    def rematch(self, seat, invite=False):
        return Table(self.room, self.by(seat).rematch(invite), self.tokens)

    def connect(self, *seats):
        watcher = Watcher(self.hashes(seats), since=0)
        self.room.do(self.room.do(self.room.registry.get, self.id).presence.add_watcher, watcher)
        return watcher

    def disconnect(self, watcher):
        self.room.do(self.room.registry.tables[self.id].remove_watcher, watcher)

    def play(self, moves=None, until=lambda seen: False):
        """Random moves by the people at the table, by default to the end. Returns the last snapshot."""
        rng, made = random.Random(0), 0
        while not ((seen := self.everyone.look(since=None))["over"] or made == moves or until(seen)):
            self.everyone.act(seen["step"], rng.choice(seen["actions"]), since=None)
            made += 1
        return seen

    def let_bots_finish(self):
        for seat, token in enumerate(self.tokens):
            if token and not self.look()["over"]:
                self.by(seat).stand_in(seat, True)
        return self.look()


class RoomDevice:
    """It has the methods of a TableHandle. Its answers have been through JSON, as a page's would have."""

    def __init__(self, table, caller):
        self._table, self._caller = table, caller

    def __getattr__(self, name):
        async def ask(*arguments, since=0, **more):
            handle = await self._table.room.tables.at(self._table.id, self._caller, since)
            answer = getattr(handle, name)(*arguments, **more)
            return json.loads(json.dumps(await answer if inspect.isawaitable(answer) else answer))

        return lambda *arguments, **more: self._table.room.do(ask, *arguments, **more)


def refusal(request, *arguments, **more):
    """The status and the reason's key, as in "409 stale"."""
    with pytest.raises(BadInput) as refused:
        request(*arguments, **more)
    key = refused.value.reason["key"]
    assert str(refused.value) != key, "a phrase is missing"
    return f"{status_of(refused.value)} {key.removeprefix('refused.')}"


def of_seats(seen, field):
    return [seat[field] for seat in seen["seats"]]


def enter(table, words):
    """With real dice. A number with a dollar sign is a whole turn's points."""
    for word in words.split():
        table.everyone.enter(table.look()["step"], word.replace("$", "points "))
    return table.everyone.look()


def correct(table, turn, *entries, **more):
    return table.everyone.correct(table.look()["step"], turn, list(entries), **more)
