"""House rules: what each game lets a table change, and the checking of a table's choices."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.shapes import HeadStartJson, HouseRuleJson, Rules
from burgernight.core.text import phrase, quote

HEAD_START: Final = "head_start"
# OpenSpiel's game strings cannot hold a comma.
_BETWEEN_AMOUNTS: Final = re.compile("[,;，、،]")


@dataclass(frozen=True)
class HouseRule:
    name: str
    default: int | str
    allowed: range | tuple[str, ...]
    # A rule that came after the first release is stored only when it is changed, so that one still reads the rest.
    always_stored: bool = False

    def read(self, value: object) -> int | str:
        """The checked value. Numbers may come as text, as they do from a command line."""
        allowed = self.allowed
        text = str(value).strip().lower()
        if isinstance(allowed, range):
            if text in map(str, allowed):
                return int(text)
            raise BadInput(phrase("rule.range", rule=self.name, low=allowed[0], high=allowed[-1], text=quote(value)))
        if text in allowed:
            return text
        raise BadInput(phrase("rule.choice", rule=self.name, choices=", ".join(allowed), text=quote(value)))

    def to_json(self) -> HouseRuleJson:
        allowed = self.allowed
        if isinstance(allowed, range):
            return {"name": self.name, "default": int(self.default), "min": allowed[0], "max": allowed[-1]}
        return {"name": self.name, "default": str(self.default), "choices": list(allowed)}


@dataclass(frozen=True)
class HeadStart:
    """What each seat begins with. Among the rules it is text such as "0,5,0", and absent if nobody has any."""

    most: int
    half_of: str | None = None  # a rule, half of whose value is the limit

    def read(self, value: object, seats: int, rules: Rules) -> list[int]:
        if (texts := listed_amounts(value)) is None:
            return []
        most = int(rules[self.half_of]) // 2 if self.half_of else self.most
        if len(texts) != seats:
            example = ",".join(["0"] * (seats - 1) + ["5"])
            raise BadInput(phrase("rule.head_start.seats", count=seats, example=example, text=quote(value)))
        for text in texts:
            if text not in map(str, range(most + 1)):
                key = "rule.head_start.half" if self.half_of else "rule.head_start.range"
                raise BadInput(phrase(key, high=most, text=quote(text)))
        return [int(text) for text in texts]

    def to_json(self) -> HeadStartJson:
        return {"max": self.most, "half_of": self.half_of}


def listed_amounts(value: object) -> list[str] | None:
    """A head start as it was given, still unchecked. None if it is blank."""
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    parts = value if isinstance(value, list | tuple) else _BETWEEN_AMOUNTS.split(str(value))
    return [str(part).strip() for part in parts]


def head_start(rules: Rules) -> list[int]:
    """By seat. Empty if nobody has one."""
    return [int(amount) for amount in str(rules[HEAD_START]).split(",")] if HEAD_START in rules else []


def with_head_start(rules: Rules, amounts: Sequence[int]) -> Rules:
    others = {name: value for name, value in rules.items() if name != HEAD_START}
    return others | {HEAD_START: ",".join(map(str, amounts))} if any(amounts) else others


def read_rules(known: Sequence[HouseRule], chosen: Mapping[str, object], also: Sequence[str] = ()) -> Rules:
    """Every known rule with its chosen or default value. The caller reads those named in `also`."""
    names = [*(rule.name for rule in known), *also]
    for name in chosen:
        if name not in names:
            raise BadInput(phrase("rule.unknown", text=quote(name), choices=", ".join(names) or "none"))
    return {rule.name: rule.read(chosen.get(rule.name, rule.default)) for rule in known}
