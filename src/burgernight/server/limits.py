"""What one server accepts. docs/hosting.md explains each limit, and `serve --limit` changes them."""

import ipaddress
import time
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from burgernight.core.errors import BadInput
from burgernight.core.text import quote
from burgernight.tables.limits import Allowance, TableLimits
from burgernight.tables.refusal import Refusal


@dataclass(frozen=True)
class Limits(TableLimits):
    message_bytes: int = 4096
    messages_per_minute: int = 200_000
    connections: int = 20_000
    connections_per_address: int = 5000
    new_tables_per_minute: int = 3000
    chores_per_minute: int = 600  # changes other than moves
    coaching_per_minute: int = 1200
    wrong_codes_per_minute: int = 20
    reactions_per_minute: int = 30
    silence_seconds: int = 20
    database_seconds: int = 8


def read_limits(chosen: Mapping[str, str]) -> Limits:
    known = [limit.name for limit in fields(Limits)]
    for name, value in chosen.items():
        if name not in known:
            raise BadInput(f"There is no limit {quote(name)}. The limits are: {', '.join(known)}.")
        if not (value.isascii() and value.isdigit() and len(value) < 10 and int(value) > 0):
            raise BadInput(f"The limit '{name}' must be a whole number from 1 to 999999999, not {quote(value)}.")
    return Limits(**{name: int(value) for name, value in chosen.items()})


def address_of(scope: Mapping[str, Any]) -> str:
    """Whom a request counts against. One IPv6 customer has a whole /64 of addresses."""
    host: str = scope["client"][0] if scope.get("client") else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or address.packed[:8].hex())


class RateLimit:
    """Each key may spend a minute's allowance at once, and earns it back evenly."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._repaid_at: dict[object, float] = {}

    def spend(self, key: object = None) -> None:
        now = time.monotonic()
        debt = max(self._repaid_at.get(key, now) - now, 0.0)
        if debt > 60 - 60 / self._per_minute:
            raise Refusal(429, "too_fast", limit=self._per_minute)
        self._repaid_at[key] = now + debt + 60 / self._per_minute

    def refund(self, key: object) -> None:
        if key in self._repaid_at:
            self._repaid_at[key] -= 60 / self._per_minute

    def forget_the_repaid(self) -> None:
        now = time.monotonic()
        self._repaid_at = {key: moment for key, moment in self._repaid_at.items() if moment > now}


class Rates:
    def __init__(self, limits: Limits) -> None:
        self.new_tables = RateLimit(limits.new_tables_per_minute)
        self.changes = RateLimit(limits.chores_per_minute)
        self.coaching = RateLimit(limits.coaching_per_minute)
        self.wrong_codes = RateLimit(limits.wrong_codes_per_minute)
        self.reactions = RateLimit(limits.reactions_per_minute)

    def forget_the_repaid(self) -> None:
        for rate in (self.new_tables, self.changes, self.coaching, self.wrong_codes, self.reactions):
            rate.forget_the_repaid()


class AddressAllowance(Allowance):
    def __init__(self, rates: Rates, address: str) -> None:
        self._rates = rates
        self._address = address

    def spend_new_table(self) -> None:
        self._rates.new_tables.spend(self._address)

    def spend_change(self, table_id: str) -> None:
        self._rates.changes.spend((self._address, table_id))

    def spend_reaction(self, table_id: str, seat: int) -> None:
        self._rates.reactions.spend((table_id, seat))

    def spend_guess(self) -> None:
        self._rates.wrong_codes.spend(self._address)

    def refund_guess(self) -> None:
        self._rates.wrong_codes.refund(self._address)
