"""A real hall on a real database, inside the test's own process, for what cannot be arranged from outside."""

import asyncio

from sqlalchemy import make_url

from burgernight.server.db.storage import Storage
from burgernight.server.http.models import NewTable
from burgernight.server.limits import Limits
from burgernight.server.registry import Registry
from burgernight.server.workers import processes
from burgernight.tables import opening


def in_a_hall(folder, scene, **limits):
    async def main():
        hall = Registry(storage, Limits(**limits))
        hall.open()
        try:
            async with asyncio.timeout(120):
                await scene(hall)
        finally:
            hall.shut()
            processes.stop()

    storage = Storage(make_url(f"sqlite:///{folder / 'tables.db'}"), 30)
    try:
        asyncio.run(main())
    finally:
        storage.close()


async def open_table(hall, game, seats=({"name": "Ann"}, {"name": "Bo"}), **more):
    entry, tokens = opening.for_new_table(NewTable(game=game, seats=list(seats), **more))
    return await hall.create(entry), [token for token in tokens if token]


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)
