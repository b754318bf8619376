"""The answers that only a server gives. Those of tables and of the coach are declared where they are made."""

from typing import Literal

from typing_extensions import TypedDict

from burgernight.server.db.listing import ListedTable
from burgernight.tables.shapes import Offer


class Health(TypedDict):
    status: Literal["ok"]
    tables_in_memory: int


class ServerInfo(Offer):
    """`address` is where other devices reach this server, if they can."""

    address: str | None


class OwnerInfo(TypedDict):
    """`addresses` are where other devices reach this server, the likeliest first."""

    can_switch: bool
    addresses: list[str]


class TableList(TypedDict):
    tables: list[ListedTable]
    more: bool


class QrCode(TypedDict):
    """Each row has a 1 for a dark square and a 0 for a light one."""

    rows: list[str]


class Token(TypedDict):
    token: str


class TableId(TypedDict):
    id: str


class Working(TypedDict):
    """`progress` runs from 0 to 1, once the work is no longer `queued`."""

    progress: float
    queued: bool
