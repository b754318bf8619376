"""The images of decks. Each is stored once, for as long as any table shows it."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Final

import orjson
from sqlalchemy import Connection, delete, exists, select, text

from burgernight.core.images import image_id, is_image_id
from burgernight.core.look import images_named_in
from burgernight.server.db.damage import try_to_read
from burgernight.server.db.schema import entries, images, table_images

_LOCK: Final = 0x62757268
# Bringing an image again mends one that was damaged.
_ADD_IMAGE: Final = text(
    "INSERT INTO images VALUES (:id, :data)"
    " ON CONFLICT (id) DO UPDATE SET data = excluded.data WHERE images.data <> excluded.data"
)
_ADD_USE: Final = text("INSERT INTO table_images VALUES (:table_id, :image_id) ON CONFLICT DO NOTHING")
_OPENINGS: Final = select(entries.c.table_id, entries.c.body).where(
    entries.c.number == 1, entries.c.body.contains('"image":')
)


def read_images(connection: Connection, ids: Iterable[str]) -> dict[str, bytes]:
    """Without any that is missing or damaged."""
    found = {}
    for name in ids:
        for (data,) in try_to_read(connection, "SELECT data FROM images WHERE id = :id", id=name) or ():
            if isinstance(data, bytes) and image_id(data) == name:
                found[name] = data
    return found


def add_images(connection: Connection, table_id: str, shown: Sequence[str], given: Mapping[str, bytes]) -> None:
    """In the transaction that adds the table. Those of `shown` that are not `given` must be there already."""
    if shown:
        _keep_others_out(connection)
        connection.execute(_ADD_USE, [{"table_id": table_id, "image_id": name} for name in shown])
    if given:
        connection.execute(_ADD_IMAGE, [{"id": name, "data": data} for name, data in given.items()])


def copy_images(source: Connection, target: Connection, shown: Mapping[str, Sequence[str]]) -> None:
    """For the tables of `shown`, in the transaction that adds them."""
    copied: set[str] = set()
    for table_id, names in shown.items():
        add_images(target, table_id, names, read_images(source, set(names) - copied))
        copied.update(names)


def images_shown(connection: Connection) -> dict[str, list[str]]:
    """By table. They are taken from its first entry, which is the truth where the two disagree."""
    shown = {}
    for table_id, body in connection.execute(_OPENINGS):
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):  # a damaged table
            shown[table_id] = list(filter(is_image_id, images_named_in(orjson.loads(body)["deck"])))
    return shown


def drop_unused_images(connection: Connection) -> None:
    """In a transaction."""
    _keep_others_out(connection)
    connection.execute(delete(table_images).where(~exists().where(entries.c.table_id == table_images.c.table_id)))
    connection.execute(delete(images).where(images.c.id.not_in(select(table_images.c.image_id))))


def _keep_others_out(connection: Connection) -> None:
    """Or an image could be dropped just as a new table begins to show it. SQLite has one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")
