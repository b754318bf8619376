"""A request that a table or a server turns down, with the HTTP status that fits."""

from functools import partial

from burgernight.core.errors import BadInput
from burgernight.core.text import phrase
from burgernight.tables.shapes import Problem


class Refusal(BadInput):
    def __init__(self, status: int, key: str, **values: object) -> None:
        super().__init__(phrase(f"refused.{key}", **values))
        self.status = status
        self._again = partial(Refusal, status, key, **values)

    def __reduce__(self) -> tuple[object, ...]:
        """The status, too, survives the way back from a worker."""
        return self._again, ()


def status_of(error: BadInput) -> int:
    return error.status if isinstance(error, Refusal) else 422


def error_json(error: BadInput) -> Problem:
    return {"detail": str(error), "reason": error.reason}
