"""Nobody waits behind a stranger's work. bench/waiting.py has the times; these tests hold the order."""

import asyncio
import contextlib
import multiprocessing
import os
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from burgernight import Game
from burgernight.games.cards.game import bundled_deck
from burgernight.server.workers import processes
from burgernight.services import jobs
from burgernight.services.queues import Ticket, WorkQueue
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import Attention, NotReady
from tests.server.in_process import in_process, open_table, until
from tests.server.players import at_once, ok, on_sqlite, refusal, turn
from tests.server.test_coach import when_ready
from tests.serving import wait_until

EXPERT_FIRST = [{"bot": "expert"}, {"name": "Ann"}]
FOR_EVER = 600


def with_a_queue(scene, **options):
    try:
        asyncio.run(
            asyncio.wait_for(scene(WorkQueue(1, lambda: processes.WorkerProcess(0), os.getpid, **options)), 120)
        )
    finally:
        processes.stop()


def is_gone(pid):
    return not psutil.pid_exists(pid)


def test_the_most_wanted_goes_first_and_the_unwanted_not_at_all(tmp_path):
    async def scene(queue):
        def make(name, attention):
            return asyncio.create_task(queue.run(Ticket(lambda: attention), Path.mkdir, tmp_path / name))

        order = []
        async with queue.worker_for(Ticket()):
            tasks = {each.name: make(each.name, each) for each in Attention}
            unwanted = make("unwanted", Attention.WAITING)
            await asyncio.sleep(0)
            with pytest.raises(Refusal, match="too much to do"):
                await queue.run(Ticket(), os.getpid)
            unwanted.cancel()
            await asyncio.wait([unwanted])
        for name, task in tasks.items():
            task.add_done_callback(lambda _, name=name: order.append(name))
        await asyncio.gather(*tasks.values())
        assert order == ["WAITING", "WATCHING", "NOBODY"]
        assert not (tmp_path / "unwanted").exists()

    with_a_queue(scene, most_waiting=4)


def test_a_job_says_that_it_is_queued_and_one_that_nobody_asks_for_is_ended(monkeypatch):
    monkeypatch.setattr(jobs, "_UNASKED_SECONDS", 0.2)

    async def scene(queue):
        board, first_pid = jobs.Jobs(), await queue.run(Ticket(), os.getpid)
        long = partial(board.result, "long", lambda ticket: queue.run(ticket, time.sleep, FOR_EVER))
        asking = asyncio.create_task(long(FOR_EVER))
        with pytest.raises(NotReady) as running:
            await long(0.01)
        with pytest.raises(NotReady) as queued:
            await board.result("short", lambda ticket: queue.run(ticket, os.getpid), 0.01)
        assert (running.value.queued, queued.value.queued) == (False, True)
        asking.cancel()
        assert await board.result("short", lambda ticket: queue.run(ticket, os.getpid), 100) != first_pid
        await until(lambda: is_gone(first_pid))

    with_a_queue(scene)


def test_someone_who_asks_only_now_and_then_gets_an_answer(monkeypatch):
    later = []
    monkeypatch.setattr(jobs, "_UNASKED_SECONDS", 0.01)
    monkeypatch.setattr(jobs, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + sum(later)))

    async def scene():
        board, tries, finish = jobs.Jobs(), [], asyncio.Event()

        async def work(ticket):
            tries.append(ticket)
            await finish.wait()
            return "done"

        for _ in range(2):
            with pytest.raises(NotReady):
                await board.result("job", work, 0.001)
            await asyncio.sleep(0.1)
            later.append(60)
        finish.set()
        assert (await board.result("job", work, 10), len(tries)) == ("done", 2)

    asyncio.run(scene())


def test_work_whose_process_dies_twice_is_refused_in_words_and_the_queue_goes_on():
    async def scene(queue):
        # The words blame nobody, since the work may be a deck, a record or a hint.
        with pytest.raises(Refusal, match=r"^That stopped before it was finished\.") as refused:
            await queue.run(Ticket(), os._exit, 1)
        assert refused.value.status == 503
        idle = await queue.run(Ticket(), os.getpid)
        psutil.Process(idle).kill()
        assert await queue.run(Ticket(), os.getpid) != idle

    with_a_queue(scene)


@on_sqlite
def test_what_is_solved_is_answered_while_strangers_solves_fill_the_queue(start_server, tmp_path):
    server = start_server(environment={"BURGERNIGHT_CACHE_DIR": str(tmp_path)})
    easy = "/api/games/dice/strategy?target=10&bust_at=3"
    solved = when_ready(lambda: server.http.get(easy))
    server.kill()
    server.start()

    def ask_for_hard_ones():
        paths = [f"/api/games/dice/strategy?target={100 - n}&bust_at=6&noted_points=safe" for n in range(5)]
        return [answer.json() for answer in at_once(*(partial(server.http.get, path) for path in paths))]

    wait_until(lambda: any(each["progress"] for each in ask_for_hard_ones()), 120)
    table = server.new_table("dice", EXPERT_FIRST, rules={"target": 10, "bust_at": 3})
    wait_until(lambda: ask_for_hard_ones() and table.look(1)["actions"] and server.http.get(easy).json() == solved, 120)
    assert {"progress": 0, "queued": True} in ask_for_hard_ones()


def test_a_solve_that_cannot_be_saved_reaches_the_quick_worker(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BURGERNIGHT_CACHE_DIR", str(tmp_path / "file" / "cache"))
    allowed, run = [], WorkQueue.run

    def note(queue, ticket, work, may_solve, *arguments):
        allowed.append(may_solve)
        return run(queue, ticket, work, may_solve, *arguments)

    async def scene(server):
        live, _ = await open_table(server, "dice", rules={"target": 10, "bust_at": 3})
        match = live.table.match
        setup, view = match.setup, match.state.view(0)
        hint = None
        while hint is None:
            with contextlib.suppress(NotReady):
                hint = await server.slow_work.hint(setup, view, None)
        monkeypatch.setattr(WorkQueue, "run", note)
        for child in multiprocessing.active_children():
            child.kill()
        assert (await server.slow_work.hint(setup, view, None), allowed) == (hint, [False])

    in_process(tmp_path, scene)


@on_sqlite
def test_a_body_of_countless_fields_is_refused_before_they_are_checked(server):
    for count, words in [(150_000, "50,000 values"), (40_000, "50 fields")]:
        answer = server.http.post("/api/tables", json={"options": dict.fromkeys(map(str, range(count)), 0)})
        assert (refusal(answer), words in answer.json()["detail"]) == ("422 malformed", True)


@on_sqlite
def test_a_game_with_the_largest_deck_can_be_opened_and_replayed(server):
    deck = bundled_deck().to_json()
    deck["cards"] = (deck["cards"] * 12)[:1000]
    assert turn(server.new_table("cards", deck=deck))["actions"]
    game = Game("cards", players=2, deck=deck, seed=1)
    game.play_out(["easy", "easy"])
    assert ok(server.http.post("/api/replays", content=game.record()))["frames"][-1]["move"] == len(game.moves) > 3000


@on_sqlite
def test_a_server_with_workers_stops_quietly_and_leaves_none(start_server):
    server = start_server()
    assert server.http.post("/api/replays", content=b"{}").status_code == 422
    children, logged = server.process.children(), server.log
    server.stop()
    wait_until(lambda: not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children))
    assert server.log == logged
