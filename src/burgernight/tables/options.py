"""What the host can set at a table, and change at any time."""

from typing import Final

from burgernight.tables.refusal import Refusal
from burgernight.tables.shapes import SomeOptions, TableOptions

DEFAULT_OPTIONS: Final[TableOptions] = {"pace": 0.0, "turn_clock": None, "hints": False}
SLOWEST_PACE: Final = 5
LONGEST_TURN_CLOCK: Final = 30 * 86400


def changed_options(options: TableOptions, changes: SomeOptions) -> TableOptions:
    merged: TableOptions = {**options, **changes}
    pace, seconds = merged["pace"], merged["turn_clock"]
    is_sound = {
        "pace": isinstance(pace, int | float) and 0 <= pace <= SLOWEST_PACE,
        "turn_clock": seconds is None or (isinstance(seconds, int) and 1 <= seconds <= LONGEST_TURN_CLOCK),
        "hints": isinstance(merged["hints"], bool),
    }
    if wrong := [name for name in merged if not is_sound.get(name)]:
        raise Refusal(422, "malformed", problems=f"options.{wrong[0]}")
    return merged | {"pace": float(pace)}
