"""A study's tally as the report's figures. Each is a value with the low and high ends of its 95% interval."""

from collections import Counter

from burgernight.games.cards.deck.contents import Deck
from burgernight.games.cards.deck.sheets import fingerprint
from burgernight.games.cards.rules.mat import ROWS, TRACKS
from burgernight.lab.report.aims import judge
from burgernight.lab.report.order_kinds import order_kinds
from burgernight.lab.report.shapes import DeckFigures, OrderFigures, SpecialFigures, TableFigures
from burgernight.lab.report.study import Study
from burgernight.lab.shapes import EstimateJson
from burgernight.lab.tally import Estimate, Tally


def figures_of(study: Study, tally: Tally) -> DeckFigures:
    deck: Deck = study.lineups[0].prepare()[0].deck
    sizes = [len(lineup.bots) for lineup in study.lineups]
    figures: DeckFigures = {
        "fingerprint": fingerprint(deck),
        "cards": len(deck.cards),
        "track_cards": sum(bool(card.track) for card in deck.cards),
        "tracks": [sum(card.track == track for card in deck.cards) for track in range(1, TRACKS + 1)],
        "ingredients": dict(zip(deck.kinds, deck.supply, strict=True)),
        "rules": study.lineups[0].rules,
        "bot": study.lineups[0].bots[0],
        "seed": study.seed,
        "tables": [_table(tally, size) for size in sizes if tally.mean(size, "turns")],
        "orders": [_order(tally, deck, kind, copies) for kind, copies in Counter(order_kinds(deck)).items()],
        "specials": [_special(tally, deck, special) for special in range(len(deck.specials))],
        "aims": [],
    }
    figures["aims"] = judge(figures, len(sizes) - len(figures["tables"]))
    return figures


def _json(estimate: Estimate | None) -> EstimateJson | None:
    return estimate.to_json() if estimate else None


def _count(tally: Tally, size: int, name: str) -> EstimateJson | None:
    """The mean of something that cannot be negative."""
    mean = tally.mean(size, name)
    return _json(mean and Estimate(mean.value, max(0.0, mean.low), mean.high))


def _table(tally: Tally, size: int) -> TableFigures:
    lengths = sorted(int(key[2]) for key in tally.figures() if key[:2] == (size, "length"))
    return {
        "players": size,
        "games": tally.games_with(size, "turns"),
        "trials": tally.games_with(size, "trials"),
        "seats": [_json(tally.share(size, "seat", seat)) for seat in range(size)],
        "turns_per_player": _count(tally, size, "turns"),
        "games_by_turns": {str(turns): tally.games_with(size, "length", turns) for turns in lengths},
        "idle_turns": _json(tally.share(size, "idle")),
        "filled_per_player": _count(tally, size, "filled"),
        "walked_out": _count(tally, size, "walked_out"),
        "walked_out_reserved": _count(tally, size, "fined"),
        "dollars_per_player": _json(tally.mean(size, "dollars")),
        "tips_by_row": [_json(tally.share(size, "row", row)) for row in range(1, ROWS + 1)],
        "half_time_leader_wins": _json(tally.share(size, "leader")),
    }


def _order(tally: Tally, deck: Deck, kind: int, copies: int) -> OrderFigures:
    card = deck.cards[kind]
    return {
        "name": card.order,
        "recipe": card.recipe,
        "value": card.value,
        "copies": copies,
        "picked": _json(tally.share("picked", kind)),
        "filled": _json(tally.share("filled", kind)),
        "lost": _json(tally.share("lost", kind)),
        "worth_dollars": _json(tally.mean("order", kind, "dollars")),
        "worth_wins": _json(tally.mean("order", kind, "wins")),
    }


def _special(tally: Tally, deck: Deck, index: int) -> SpecialFigures:
    special = deck.specials[index]
    return {
        "name": special.name,
        "effect": special.effect,
        "amount": special.amount,
        "copies": special.copies,
        "played": _json(tally.share("played", special.name)),
        "worth_dollars": _json(tally.mean("special", index, "dollars")),
        "worth_wins": _json(tally.mean("special", index, "wins")),
    }
