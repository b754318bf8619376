"""An entrant's bot in a process of its own, within limits of time and memory. It guards against slips, not malice.

Pebble's pools will not do here: a Dask worker may not start one, and they would run the user's script again.
"""

import contextlib
import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Final

import psutil

from burgernight.core.errors import BadInput
from burgernight.core.shapes import Json
from burgernight.core.state import SeatView
from burgernight.lab.tournament import bot_host
from burgernight.lab.tournament.bot_host import HostedBot

_POLL_SECONDS: Final = 0.01
# For what runs none of the bot's code, once the host is up.
_HOST_SECONDS: Final = 30
_MOST_KEPT: Final = 64
_MEGABYTE: Final = 1 << 20
# Sets of text keep one order from run to run, and a bot gets one core.
_ENVIRONMENT: Final = {"PYTHONHASHSEED": "0"} | {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")}


@dataclass(frozen=True)
class BotLimits:
    move_seconds: float
    load_seconds: float
    memory_mb: int


class BotFailed(Exception):
    """Its text goes on from "It"."""


class NotLoaded(Exception):
    def __init__(self, cause: str, no_bot: bool = False) -> None:
        super().__init__(cause)
        self.no_bot = no_bot


class BotProcess:
    def __init__(self, hosted: HostedBot, limits: BotLimits) -> None:
        self.hosted = hosted
        self._limits = limits
        self._host: subprocess.Popen[bytes] | None = None
        self._answers: queue.SimpleQueue[Json] = queue.SimpleQueue()
        self._forks = False
        self._player: psutil.Process | None = None  # the process in which the bot's code runs now

    def load(self) -> None:
        self.close()
        # With -P, a file such as random.py in this folder cannot replace a module.
        command = [sys.executable, "-P", "-c", f"from {bot_host.__name__} import main; main()", str(os.getpid())]
        pipe, self._answers = subprocess.PIPE, queue.SimpleQueue()
        try:
            self._host = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, env=os.environ | _ENVIRONMENT, start_new_session=True
            )
        except OSError as error:
            raise BadInput(f"Cannot start a process for {self.hosted.name}: {error.strerror}.") from None
        threading.Thread(target=_read, args=(self._host.stdout, self._answers), daemon=True).start()
        self._send(pickle.dumps(self.hosted))
        # It may have to solve the game first.
        if not self._greeted(None):
            raise BadInput(f"The process for {self.hosted.name} ended before it came to the bot.")
        try:
            answer = self._await(self._limits.load_seconds, "to load")
        except BotFailed as failure:
            self.close()
            raise NotLoaded(f"It {failure}") from None
        if "problem" in answer:
            self.close()
            raise NotLoaded(answer["problem"], answer["no_bot"])
        self._forks, self._player = answer["forks"], None

    def choose(self, view: SeatView, seed: int, deck: object) -> int:
        """The first call begins a game, and `end_game` must follow the last."""
        if self._player is None:
            self._begin_game()
        self._send(bot_host.move_request(view, seed, deck))
        try:
            answer = self._await(self._limits.move_seconds, "for a move")
        except BotFailed:
            if not self._forks:
                self.close()
            raise
        if answer.get("action") not in view.legal_actions:
            raise BotFailed(answer.get("problem", "chose a move that is illegal."))
        return int(answer["action"])

    def _begin_game(self) -> None:
        # The host may have ended while it was idle, which is no fault of the bot's.
        for _ in range(2):
            if self._host is None:
                try:
                    self.load()
                except NotLoaded as failure:
                    raise BotFailed(f"did not load this time. {failure}") from None
            self._send(pickle.dumps(bot_host.NEW_GAME))
            if self._greeted(_HOST_SECONDS):
                return
            self.close()
        raise BotFailed("ended its process before the game began.")

    def end_game(self) -> None:
        player, self._player = self._player, None
        if player is None:
            return
        if not self._forks:
            self._send(pickle.dumps(bot_host.GAME_OVER))
            return
        with contextlib.suppress(psutil.Error):
            player.kill()
        try:
            while "ended" not in (answer := self._answers.get(timeout=_HOST_SECONDS)) and answer:
                pass
        except queue.Empty:
            answer = {}
        if not answer:
            self.close()

    def kill(self) -> None:
        """For any thread to call."""
        if (host := self._host) and host.returncode is None:
            with contextlib.suppress(OSError, psutil.Error):
                if sys.platform == "win32":
                    for process in (*psutil.Process(host.pid).children(recursive=True), host):
                        process.kill()
                else:
                    os.killpg(host.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        host, self._host, self._player = self._host, None, None
        if host and host.stdin:
            with contextlib.suppress(OSError):
                host.stdin.close()
            host.wait()

    def _send(self, request: bytes) -> None:
        assert self._host and self._host.stdin
        # If it has ended, its answers say so.
        with contextlib.suppress(OSError):
            self._host.stdin.write(request)
            self._host.stdin.flush()

    def _greeted(self, seconds: float | None) -> bool:
        try:
            self._player = psutil.Process(self._answers.get(timeout=seconds)["pid"])
        except (queue.Empty, KeyError, psutil.Error):
            return False
        return True

    def _await(self, seconds: float, purpose: str) -> Json:
        assert self._player
        stopwatch, answer = _Stopwatch(self._player), None
        while answer is None:
            with contextlib.suppress(queue.Empty):
                answer = self._answers.get(timeout=_POLL_SECONDS)
            memory = 0
            with contextlib.suppress(psutil.Error):
                memory = self._player.memory_info().rss
            if memory > self._limits.memory_mb * _MEGABYTE:
                self._put_back(answer)
                raise BotFailed(f"used more than {self._limits.memory_mb:,} MB of memory.")
            if answer is None and stopwatch.read() > seconds:
                raise BotFailed(f"took more than {seconds:g} s {purpose}.")
        if not answer or "ended" in answer:
            self._put_back(answer)
            raise BotFailed("ended its process.")
        return answer

    def _put_back(self, answer: Json | None) -> None:
        """For `end_game` to find."""
        if answer is not None:
            self._answers.put(answer)


class _Stopwatch:
    """On Linux it stands while the process waits for a core, so that a busy machine costs a bot nothing."""

    def __init__(self, process: psutil.Process) -> None:
        self._process = process
        self._seconds = 0.0
        self._read_at = time.monotonic()
        self._computed: float | None = None

    def read(self) -> float:
        before, self._read_at = self._read_at, time.monotonic()
        # After a long gap it was this process that was held up, and the answer may be on its way.
        passed = min(self._read_at - before, 5 * _POLL_SECONDS)
        if sys.platform == "linux":
            with contextlib.suppress(psutil.Error), self._process.oneshot():
                computed = sum(self._process.cpu_times()[:2])
                if self._process.status() == psutil.STATUS_RUNNING:
                    passed = 0.0 if self._computed is None else computed - self._computed
                self._computed = computed
        self._seconds += passed
        return self._seconds


def _read(stream: IO[bytes], answers: queue.SimpleQueue[Json]) -> None:
    """An empty answer is the last."""
    with stream, contextlib.suppress(ValueError, TypeError, OSError):
        for line in stream:
            answers.put(dict(json.loads(line)))
    answers.put({})


# Loaded bots that are in no game, by tournament and name. The longest unused is first.
_kept: list[tuple[str, BotProcess]] = []
_keeping: Final = threading.Lock()


@contextlib.contextmanager
def borrowed(tournament: str, hosted: HostedBot, limits: BotLimits) -> Iterator[BotProcess]:
    """For one game. A worker keeps it from one batch to the next."""
    with _keeping:
        found = next((each for each in _kept if each[0] == tournament and each[1].hosted.name == hosted.name), None)
        if found:
            _kept.remove(found)
        while not found and _kept and (len(_kept) >= _MOST_KEPT or _short_of_memory(limits)):
            _kept.pop(0)[1].close()
    process = found[1] if found else BotProcess(hosted, limits)
    try:
        yield process
        process.end_game()
    except BaseException:
        process.close()
        raise
    with _keeping:
        _kept.append((tournament, process))


def _short_of_memory(limits: BotLimits) -> bool:
    memory = psutil.virtual_memory()
    return memory.available < min(2 * limits.memory_mb * _MEGABYTE, memory.total // 5)


def close_kept(tournament: str) -> None:
    with _keeping:
        for each in [each for each in _kept if each[0] == tournament]:
            _kept.remove(each)
            each[1].close()
