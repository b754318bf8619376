"""Adding up a review. A game's coach enters each turn, draw and choice, and the summary follows from those."""

from collections import defaultdict
from collections.abc import Hashable
from math import erf, sqrt
from typing import Final, NamedTuple

from burgernight.core.errors import BadInput
from burgernight.core.history import MatchHistory
from burgernight.core.shapes import Phrase, Review, ReviewedDecision, ReviewedPlayer, ReviewPoint, TurningPoint
from burgernight.core.text import phrase

MAX_DECISIONS: Final = 10
MAX_LESSONS: Final = 3
# Most of what is at stake in a turn is kept by obvious moves, so the share that was kept is raised to this power.
_STRICTNESS: Final = 4
# Each word, with the `fortune` that it stays under.
_LUCK_WORDS: Final = {"very_bad": 10, "bad": 30, "usual": 71, "good": 91, "very_good": 101}
# By how much `fortune` one player must be ahead of the table's mean to have had the luck.
_LUCKIER_BY: Final = 15
# The least that a turning point adds to a winner's chance.
_TURNING_BY: Final = 0.05


class ReviewedTurn(NamedTuple):
    first: ReviewPoint
    last: ReviewPoint
    seat: int
    words: Phrase  # what happened in it


class ReviewSheet:
    def __init__(self, match: MatchHistory) -> None:
        """BadInput if the match is not finished."""
        if not match.state.over:
            raise BadInput(phrase("coach.not_over"))
        self._match = match
        self._seats = range(match.state.seats)
        self._luck: list[list[float]] = [[] for _ in self._seats]
        self._errors = [0.0 for _ in self._seats]
        # By seat, and then by turn.
        self._at_stake: list[dict[int, float]] = [defaultdict(float) for _ in self._seats]
        self._lost: list[dict[int, float]] = [defaultdict(float) for _ in self._seats]
        # By seat, and then by slip.
        self._slips: list[dict[Hashable, list[ReviewedDecision]]] = [defaultdict(list) for _ in self._seats]
        self._repeats: dict[tuple[int, Hashable], set[int]] = defaultdict(set)  # turns, by seat and slip
        self._topics: dict[int, Hashable | None] = {}  # by move
        self._turns: list[ReviewedTurn] = []

    def add_luck(self, seat: int, change: float) -> None:
        """What one roll or draw did to the chance of the seat that made it."""
        self._luck[seat].append(change)

    def add_error(self, seat: int, cost: float) -> None:
        self._errors[seat] += cost

    def add_choice(self, seat: int, move: int, turn: int, at_stake: float, lost: float) -> None:
        """How much worse than the best move the worst one was, and the one that was played, in any one unit."""
        if at_stake > 0 and self.is_own(seat, move):
            self._at_stake[seat][turn] += at_stake
            self._lost[seat][turn] += lost

    def add_slip(self, decision: ReviewedDecision, slip: Hashable, topic: Hashable | None) -> None:
        """Of a seat's decisions with the same `slip`, the costliest is listed. No two lessons have one `topic`.

        With no topic, it is too slight for a lesson.
        """
        self._topics[decision["move"]] = topic
        if self.is_own(decision["seat"], decision["move"]):
            self._slips[decision["seat"]][slip].append(decision)
            self.add_repeat(decision["seat"], slip, decision["turn"])

    def add_repeat(self, seat: int, slip: Hashable, turn: int) -> None:
        """One more turn with a slip that is listed."""
        self._repeats[seat, slip].add(turn)

    def add_turn(self, turn: ReviewedTurn) -> None:
        """A resignation is what mattered in its turn. One that came after the last move belongs to the last turn."""
        for resignation in self._match.resignations:
            if turn.first["move"] <= min(resignation.move, len(self._match.moves) - 1) < turn.last["move"]:
                turn = turn._replace(words=phrase("coach.turn.resigned", seat=resignation.seat))
        self._turns.append(turn)

    def is_own(self, seat: int, move: int) -> bool:
        """Whether the decision after so many moves is known to be the seat's, and not a bot's after it resigned."""
        return all(each.timed and move < each.move for each in self._match.resignations if each.seat == seat)

    def review(self, exact: bool, graph: list[ReviewPoint]) -> Review:
        listed = [self._listed(seat) for seat in self._seats]
        players = [self._player(seat, listed[seat]) for seat in self._seats]
        luckiest = _luckiest(players)
        return {
            "exact": exact,
            "start": graph[0]["chances"],
            "players": players,
            "graph": graph,
            # Each seat's costliest, so that a careless bot does not crowd out a careful person.
            "decisions": _costliest_first([decision for own in listed for decision in own[:MAX_DECISIONS]]),
            "luckiest": luckiest,
            "luck_words": self._who_had_the_luck(luckiest),
            "turning_point": self._turning_point(),
        }

    def _listed(self, seat: int) -> list[ReviewedDecision]:
        return _costliest_first(
            [
                {**_costliest_first(decisions)[0], "times": len(self._repeats[seat, slip])}
                for slip, decisions in self._slips[seat].items()
            ]
        )

    def _player(self, seat: int, listed: list[ReviewedDecision]) -> ReviewedPlayer:
        fortune = self._fortune(seat)
        word = next(word for word, limit in _LUCK_WORDS.items() if fortune < limit)
        return {
            "name": self._match.names[seat],
            "luck": sum(self._luck[seat], 0.0),
            "error": self._errors[seat],
            "resigned": seat in self._match.resigned,
            "accuracy": self._accuracy(seat),
            "fortune": fortune,
            "luck_words": phrase(f"coach.luck.{word}"),
            "lessons": self._lessons(listed[:MAX_DECISIONS]),
        }

    def _lessons(self, listed: list[ReviewedDecision]) -> list[ReviewedDecision]:
        lessons: dict[Hashable, ReviewedDecision] = {}
        for decision in listed:
            topic = self._topics[decision["move"]]
            if topic is not None and all(lesson["turn"] != decision["turn"] for lesson in lessons.values()):
                lessons.setdefault(topic, decision)
        return list(lessons.values())[:MAX_LESSONS]

    def _accuracy(self, seat: int) -> int | None:
        """Each turn is marked against its own stakes, so neither the game's length nor a large lead counts."""
        kept = [1 - self._lost[seat][turn] / at_stake for turn, at_stake in self._at_stake[seat].items()]
        if not kept:
            return None
        accuracy = round(100 * _mean([share**_STRICTNESS for share in kept]))
        return min(accuracy, 99) if self._slips[seat] else accuracy

    def _fortune(self, seat: int) -> int:
        """In how many of 100 games with swings as large as this one's a player would have had less luck."""
        spread = sqrt(_mean([sum(change**2 for change in own) for own in self._luck]))
        return min(99, max(1, round(50 + 50 * erf(sum(self._luck[seat]) / spread / sqrt(2))))) if spread else 50

    def _who_had_the_luck(self, luckiest: int | None) -> Phrase:
        if luckiest is None:
            return phrase("coach.luck.even")
        return phrase("coach.luck.won" if luckiest in self._match.winners() else "coach.luck.lost", seat=luckiest)

    def _turning_point(self) -> TurningPoint | None:
        rises = [
            (turn.last["chances"][winner] - turn.first["chances"][winner], turn, winner)
            for turn in self._turns
            for winner in self._match.winners()
        ]
        if not (large := [rise for rise in rises if rise[0] >= _TURNING_BY]):
            return None
        _, (first, last, seat, what), winner = max(large, key=lambda rise: rise[0])
        before, after = first["chances"][winner], last["chances"][winner]
        key = "coach.turning" if seat == winner else "coach.turning.opening"
        return {
            "move": first["move"],
            "end": last["move"],
            "turn": first["turn"],
            "seat": seat,
            "winner": winner,
            "before": before,
            "after": after,
            "words": phrase(key, what=what, other=winner, before=_percent(before), after=_percent(after)),
        }


def _costliest_first(decisions: list[ReviewedDecision]) -> list[ReviewedDecision]:
    return sorted(decisions, key=lambda decision: -decision["cost"])


def _luckiest(players: list[ReviewedPlayer]) -> int | None:
    """The luck is never called even beside words for it that differ."""
    seat = max(range(len(players)), key=lambda seat: players[seat]["luck"])
    is_ahead = players[seat]["fortune"] >= _mean([each["fortune"] for each in players]) + _LUCKIER_BY
    return seat if is_ahead or any(each["luck_words"] != players[seat]["luck_words"] for each in players) else None


def _mean(numbers: list[float]) -> float:
    """The `statistics` module would add much to what the app loads before a first move."""
    return sum(numbers) / len(numbers)


def _percent(chance: float) -> int:
    """Only what is certain is 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))
