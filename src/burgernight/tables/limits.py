"""What tables accept. docs/hosting.md explains each limit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TableLimits:
    request_bytes: int = 2_000_000
    deck_bytes: int = 30_000_000
    connections_per_table: int = 100
    tables_in_memory: int = 20_000
    entries_per_table: int = 50_000
    code_seconds: int = 12 * 3600
    idle_seconds: int = 300
    away_seconds: int = 60


class Allowance:
    """What one caller may still ask for. Each method refuses once it is used up. This one never is."""

    def spend_new_table(self) -> None:
        pass

    def spend_change(self, table_id: str) -> None:
        """A change that is not a move."""

    def spend_reaction(self, table_id: str, seat: int) -> None:
        pass

    def spend_guess(self) -> None:
        """At a short code."""

    def refund_guess(self) -> None:
        """It was right."""
