"""Whether a deck meets each aim, and what to change if not."""

from typing import Final

from burgernight.lab.report.checks import AIMS, Check, checks_of
from burgernight.lab.report.remedies import advice_on
from burgernight.lab.report.shapes import DeckFigures, JudgedAim

_CLOSE_CALLS_SHOWN: Final = 3
_TOO_CLOSE: Final = "That may be luck: the interval reaches across the limit. Play more games before changing a card."


def judge(figures: DeckFigures, unplayed: int = 0) -> list[JudgedAim]:
    """`unplayed` sizes of table were asked for, but have no figures."""
    checks = checks_of(figures)
    return [_judged(name, [check for check in checks if check.aim == name], figures, unplayed) for name in AIMS]


def _judged(name: str, checks: list[Check], figures: DeckFigures, unplayed: int) -> JudgedAim:
    """An aim is met by its estimates, and surely so if their intervals agree."""
    missed = [check for check in checks if check.figure and not check.holds()]
    absent = 0 if name in ("orders", "specials") else unplayed
    unmeasured = absent + sum(check.figure is None for check in checks)
    close = [check for check in checks if check.holds() and not check.surely_holds]
    by_advice: dict[str, list[str]] = {}
    for check in missed:
        if check.surely_fails:
            by_advice.setdefault(advice_on(check, figures), []).append(check.finding)
    findings = [sentence for advice, alike in by_advice.items() for sentence in (*alike, advice)]
    # Advice on a figure that luck may have caused would send a designer back and forth.
    if unsure := sorted((check for check in missed if not check.surely_fails), key=lambda c: -c.excess / c.margin):
        findings += [check.finding for check in unsure[:_CLOSE_CALLS_SHOWN]]
        more = len(unsure[_CLOSE_CALLS_SHOWN:])
        findings.append(f"It misses on {more} more, less clearly. {_TOO_CLOSE}" if more else _TOO_CLOSE)
    sure = any(check.surely_fails for check in missed) if missed else not close and not unmeasured
    if unmeasured:
        findings.append(
            f"The games that were played say nothing about {unmeasured} of its {absent + len(checks)} figures."
        )
    elif not sure and not missed:
        findings += [check.finding for check in close[:_CLOSE_CALLS_SHOWN]]
        findings.append("An interval reaches across the aim's limit. More games would settle it.")
    verdict = ("" if sure else "probably ") + ("missed" if missed else "met")
    if unmeasured and not missed:
        verdict = "not fully measured"
    met = not missed and not unmeasured
    return {"id": name, "aim": AIMS[name], "met": met, "sure": sure, "verdict": verdict, "findings": findings}
