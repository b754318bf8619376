"""What the owner of a store can ask of any of its tables, without a seat there."""

from burgernight.tables.hosted import HostedTable
from burgernight.tables.refusal import Refusal
from burgernight.tables.shapes import TokenEntry


def new_link(table: HostedTable, number: int, token_hash: str) -> TokenEntry:
    """The seat's old token stops working. Everyone is told, since the owner could use the new one to see that hand."""
    table.require_status("lobby", "playing", "over")
    if table.require_seat_number(number).token_hash is None:
        raise Refusal(409, "not_a_person")
    return {"kind": "token", "seat": number, "token_hash": token_hash, "by_owner": True}
