"""House rules: what each game lets a table change, and the checking of a table's choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from burgernight.core.errors import BadInput
from burgernight.core.shapes import HouseRuleJson, Rules
from burgernight.core.text import phrase, quote


@dataclass(frozen=True)
class HouseRule:
    name: str
    default: int | str
    allowed: range | tuple[str, ...]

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


def read_rules(known: Sequence[HouseRule], chosen: Mapping[str, object]) -> Rules:
    """Every known rule with its chosen or default value."""
    names = [rule.name for rule in known]
    for name in chosen:
        if name not in names:
            raise BadInput(phrase("rule.unknown", text=quote(name), choices=", ".join(names) or "none"))
    return {rule.name: rule.read(chosen.get(rule.name, rule.default)) for rule in known}
