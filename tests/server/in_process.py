"""A real server with no HTTP, inside the test's own process, for what cannot be arranged from outside."""

import asyncio

from sqlalchemy import make_url

from burgernight.server.db.storage import Storage
from burgernight.server.limits import Limits
from burgernight.server.table_server import TableServer
from burgernight.server.workers.own_bots import OwnBots
from burgernight.tables.interface import Tables
from burgernight.tables.seats import WantedSeat


def in_process(folder, scene, **limits):
    async def main():
        server = TableServer(storage, Limits(**limits), OwnBots())
        server.start()
        try:
            async with asyncio.timeout(120):
                await scene(server)
        finally:
            server.stop()

    storage = Storage(make_url(f"sqlite:///{folder / 'tables.db'}"), 30)
    try:
        asyncio.run(main())
    finally:
        storage.close()


async def open_table(server, game, seats=({"name": "Ann"}, {"name": "Bo"}), **more):
    created = await Tables(server.registry).new_table(game, [WantedSeat(**seat) for seat in seats], **more)
    return server.registry.tables[created["id"]], [token for token in created["tokens"] if token]


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)
