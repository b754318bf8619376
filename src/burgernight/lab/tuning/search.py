"""The search. Games are few, so nothing is tried blindly: each missed figure names its remedy.

A round tries the remedies for all misses at once. Each is then judged by the figures that asked for it, and is taken
back if it did not help. A setting that was too low somewhere never returns there, so the search cannot go in circles.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from math import ceil, floor, hypot, inf, sqrt
from typing import Final

from burgernight.games.cards.deck.contents import Deck
from burgernight.games.cards.deck.sheets import fingerprint
from burgernight.lab.batches import BatchExecutor
from burgernight.lab.report.checks import Check, checks_of
from burgernight.lab.report.remedies import Setting, most_cards, remedies
from burgernight.lab.tuning.editing import EditedDeck, Steps
from burgernight.lab.tuning.measuring import Budget, Measurement
from burgernight.lab.tuning.shapes import TuningSummary

# Shares of the budget.
_FIRST_LOOK: Final = 0.12
_ROUND: Final = 0.055
_CHECK: Final = 0.27
# In margins of its interval, how far a figure must miss to be worked on. There are many seats, and they are looked
# at in every round, so some would seem to miss by luck.
_CLEAR_MISS: Final = 1.0
_CLEAR_MISS_OF_A_SEAT: Final = 1.5
# Likewise, how far inside its limit a figure must come before the work on it ends, and before some is taken back.
_MENDED: Final = -0.5
_OVERSHOT: Final = -2.0
_CLOSER_LOOKS: Final = 2
# The aims that every change bears on. Seats do too, but a round measures them too roughly to tell.
_TABLE_AIMS: Final = ("filled", "idle", "tips", "walk_outs")
# What --keep calls each part of a deck.
_KEPT_AS: Final = {"value": "values", "amount": "amounts", "tracks": "tracks"}

CheckName = tuple[str, tuple[str | int, ...]]


@dataclass
class _Attempt:
    setting: Setting
    to: int
    certain: bool
    reasons: list[Check]


class DeckSearch:
    def __init__(
        self,
        deck: Deck,
        sizes: list[int],
        bot: str,
        seed: int,
        rules: Mapping[str, object],
        keep: Collection[str],
        budget: Budget,
    ) -> None:
        self._original, self._keep, self._budget = deck, keep, budget
        self._new_measurement: Callable[[Deck, str], Measurement] = lambda deck, purpose: Measurement(
            deck, sizes, bot, f"{purpose}:{seed}", rules
        )
        # Always a deck that has been measured as a whole, since Ctrl-C may come at any time.
        self._steps: Steps = {}
        self._check: Measurement | None = None
        # For each setting: where it may still go, and the figures that it was changed for.
        self._room: dict[Setting, tuple[float, float]] = {}
        self._reasons: dict[Setting, set[CheckName]] = {}
        self._once_missed: set[CheckName] = set()
        # This also refuses a bad bot, rule or size before any work.
        self._measurements = {fingerprint(deck): (first := self._new_measurement(deck, "search"))}
        self._most_cards = most_cards(first.figures)

    @property
    def best(self) -> EditedDeck:
        return EditedDeck(self._original, self._steps, self._most_cards)

    def run(self, executor: BatchExecutor, progress: Callable[[float, str], None]) -> None:
        budget = self._budget

        def play(measurement: Measurement, share: float, trials: bool, doing: str, stop: float = 1 - _CHECK) -> None:
            measurement.play(executor, budget, share, stop, trials, lambda: progress(min(1, budget.spent), doing))

        play(self._measurement({}), _FIRST_LOOK, True, "Measuring the deck")
        while budget.spent < 1 - _CHECK - _ROUND / 2:
            checks = self._checks(self._steps)
            if attempts := self._mend(checks) or self._take_some_back(checks):
                steps = _with(self._steps, attempts)
                aims = list(dict.fromkeys(check.aim for attempt in attempts for check in attempt.reasons))
                trials = any(check.special for attempt in attempts for check in attempt.reasons)
                play(self._measurement(steps), _ROUND * (1 + trials), trials, f"Trying changes for {', '.join(aims)}")
                helped = self._those_that_helped(attempts, checks, steps)
                steps = _with(self._steps, helped)
                if not self._measurement(steps).tally.games:
                    play(self._measurement(steps), _ROUND, False, "Keeping the changes that helped")
                if self._measurement(steps).covers_every_size:
                    self._steps = steps
            elif all(check.surely_holds or check.surely_fails for check in checks) and checks:
                break
            else:
                play(self._measurement(self._steps), _ROUND, True, "Looking closer")
        self._check = self._new_measurement(self.best.deck, "check")
        play(self._check, _CHECK + _ROUND, True, "Checking on fresh seeds", stop=1)

    def _measurement(self, steps: Steps) -> Measurement:
        deck = EditedDeck(self._original, steps, self._most_cards).deck
        if (key := fingerprint(deck)) not in self._measurements:
            self._measurements[key] = self._new_measurement(deck, "search")
        return self._measurements[key]

    def _checks(self, steps: Steps) -> list[Check]:
        return checks_of(self._measurement(steps).figures)

    def _mend(self, checks: list[Check]) -> list[_Attempt]:
        """For each miss, the worst first, its first remedy that is still open."""
        figures, measured = self._measurement(self._steps).figures, [check for check in checks if check.figure]
        self._once_missed |= {_name(check) for check in measured if _misses_clearly(check) and check.aim != "seats"}
        # A close call gets a closer look before it gets another change.
        enough = _MENDED if self._measurement(self._steps).runs > _CLOSER_LOOKS else -_MENDED
        misses = [
            check
            for check in measured
            if _misses_clearly(check) or (_name(check) in self._once_missed and _margins(check) > enough)
        ]
        attempts: dict[Setting, _Attempt] = {}
        for check in sorted(misses, key=lambda check: (check.aim not in _TABLE_AIMS, -_shortfall(check))):
            for setting, step, _, certain in remedies(check, figures):
                now = self._steps.get(setting, 0)
                if setting in attempts:
                    if (attempts[setting].to - now) * step < 0:
                        continue
                    attempts[setting].reasons.append(check)
                    break
                if (to := self._within_room(setting, now + step)) is not None:
                    attempts[setting] = _Attempt(setting, to, certain, [check])
                    break
        return list(attempts.values())

    def _take_some_back(self, checks: list[Check]) -> list[_Attempt]:
        """A third of a change to many cards, where the figures that it was made for have much to spare."""
        for setting, now in self._steps.items():
            reasons = [check for check in checks if check.figure and _name(check) in self._reasons[setting]]
            if setting.part not in ("value", "amount") and all(_margins(c) < _OVERSHOT for c in reasons):
                low, high = self._room[setting]
                to = int(min(max(round(now * 2 / 3), low), high))
                if reasons and abs(now - to) >= max(2, abs(now) / 10) and self._within_room(setting, to) == to:
                    return [_Attempt(setting, to, False, reasons)]
        return []

    def _within_room(self, setting: Setting, wanted: int) -> int | None:
        """Where a step would pass a place that has failed, it goes half way there. None if there is no room."""
        now, (low, high) = self._steps.get(setting, 0), self._room.get(setting, (-inf, inf))
        to = wanted
        if not low <= wanted <= high:
            to = ceil((now + high) / 2) if wanted > high else floor((now + low) / 2)
        if _KEPT_AS.get(setting.part, "copies") in self._keep or (to - now) * (wanted - now) <= 0:
            return None
        return None if self._measurement({**self._steps, setting: to}) is self._measurement(self._steps) else to

    def _those_that_helped(self, attempts: list[_Attempt], before: list[Check], steps: Steps) -> list[_Attempt]:
        if not self._measurement(steps).covers_every_size:
            return []
        after = self._checks(steps)
        named = {_name(check): check for check in sorted((c for c in after if c.figure), key=_margins)}
        harmed = _table_shortfall(after) > _table_shortfall(before) and any(
            check.aim in _TABLE_AIMS and _misses_clearly(check) for check in named.values()
        )
        helped = []
        for attempt in attempts:
            setting, now = attempt.setting, self._steps.get(attempt.setting, 0)
            pairs = [(check, named[_name(check)]) for check in attempt.reasons if _name(check) in named]
            taking_back = all(_margins(old) < _OVERSHOT for old in attempt.reasons)
            if taking_back:
                good = all(_margins(new) < 2 * _MENDED for _, new in pairs) and not harmed
            else:
                good = attempt.certain or _improved(pairs)
                good = good and not (harmed and setting.part != "value" and not _improved(pairs))
            low, high = self._room.get(setting, (-inf, inf))
            up = attempt.to > now
            if good:
                self._room[setting] = (now + 1, high) if up else (low, now - 1)
                self._reasons.setdefault(setting, set()).update(map(_name, attempt.reasons))
                helped.append(attempt)
            else:
                # Less may be taken back instead. A remedy that failed is not tried again.
                end = now + int((attempt.to - now) / 2) * taking_back
                self._room[setting] = (low, end) if up else (end, high)
        return helped

    def summary(self) -> TuningSummary:
        before, best, check = self._measurement({}), self.best, self._check
        after = check if check and check.covers_every_size else self._measurement(self._steps)
        changes, aims_before, aims = best.changes(), before.aims(), after.aims()
        if not changes:
            # Nothing was chosen, so every game with this deck counts.
            aims_before = aims = before.aims(check)
        # It takes a sure miss to get on the list, and a figure that meets the aim to get off it.
        missed = [aim["id"] for aim in aims_before if aim["sure"] and not aim["met"]]
        return {
            "changes": changes,
            "missed_before": missed,
            "missed_after": [aim["id"] for aim in aims if not aim["met"] and (aim["sure"] or aim["id"] in missed)],
            "too_close": [aim["id"] for aim in aims if not aim["sure"]],
            "aims_before": aims_before,
            "aims": aims,
            "checked": after is check,
            "games": self._budget.played,
            "check_games": check.tally.games if check else 0,
            "fingerprint": fingerprint(best.deck),
        }


def _with(steps: Steps, attempts: list[_Attempt]) -> Steps:
    merged = {**steps, **{attempt.setting: attempt.to for attempt in attempts}}
    return {setting: step for setting, step in merged.items() if step}


def _name(check: Check) -> CheckName:
    return check.aim, check.of


def _margins(check: Check) -> float:
    return check.excess / check.margin


def _misses_clearly(check: Check) -> bool:
    return _margins(check) > (_CLEAR_MISS_OF_A_SEAT if check.aim == "seats" else _CLEAR_MISS)


def _shortfall(check: Check) -> float:
    """By what share of its limit a figure misses."""
    return max(0, check.excess) / (check.low if check.too_low else check.high)


def _table_shortfall(checks: list[Check]) -> float:
    return sum(max((_shortfall(c) for c in checks if c.aim == aim and c.figure), default=0) for aim in _TABLE_AIMS)


def _improved(pairs: list[tuple[Check, Check]]) -> bool:
    """By more than luck would explain, taken together. Figures that were picked for being bad often recover a bit."""
    gains = [(old.excess - new.excess) / hypot(old.margin, new.margin) for old, new in pairs]
    return sum(gains) > 0.75 * sqrt(len(gains)) > 0
