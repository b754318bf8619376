"""The report as one HTML file that needs no other. Every name from the deck is escaped."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from math import inf
from pathlib import Path

from burgernight.core.text import Json, phrase, say
from burgernight.lab.report import aims
from burgernight.lab.report import wording as w
from burgernight.lab.report.plots import histogram, interval_plot
from burgernight.lab.report.trials import RESERVED_BY_LOT, SPECIAL_LOST


def page(figures: Json, deck_name: str | None) -> str:
    title = escape(f"Balance report: {deck_name or 'the bundled deck'}")
    tables = figures["tables"]
    specials = sum(special["copies"] for special in figures["specials"])
    sections = [_aims(figures), _seats(tables), _length(tables), _work(tables), _tips(tables), _leader(tables)]
    sections += [_orders(figures["orders"]), _specials(figures["specials"]), _method(figures)]
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{Path(__file__).with_name("page.css").read_text(encoding="utf-8")}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<p>Big Fat Burger with {figures["cards"]} two-sided cards and {specials} Specials,
played by {escape(figures["bot"])} bots.
Every range and whisker is a 95% interval. A green band shows the aim.</p>
</header>
<main>
{"".join(sections)}
</main>
</body>
</html>
"""


def _section(heading: str, words: str, *parts: str) -> str:
    return f"<section><h2>{heading}</h2><p>{words}</p>{''.join(parts)}</section>\n"


def _plots(plots: Iterable[tuple[str, str]]) -> str:
    """The table below each group of plots holds the same figures, for those who cannot see them."""
    figures = (
        f'<figure><figcaption>{name}</figcaption><div aria-hidden="true">{svg}</div></figure>' for name, svg in plots
    )
    return f'<div class="plots">{"".join(figures)}</div>'


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """On a phone each row becomes a card, whose cells carry their own labels."""

    def line(row: Sequence[str]) -> str:
        cells = (f'<td data-label="{label}">{cell}</td>' for label, cell in zip(headings[1:], row[1:], strict=False))
        return f'<tr><th scope="row">{row[0]}</th>{"".join(cells)}</tr>\n'

    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(map(line, rows))}</tbody></table>"


def _cell(figure: Json | None, spell: w.Format) -> str:
    return f"{spell(figure['value'])}<small>{w.interval(figure, spell)}</small>" if figure else "<small>no data</small>"


def _name(table: Json) -> str:
    return f"{table['players']} players"


def _by_size(tables: list[Json], *columns: tuple[str, str, w.Format]) -> str:
    rows = ([_name(table), *(_cell(table[key], spell) for _, key, spell in columns)] for table in tables)
    return _table(["Table", *(heading for heading, _, _ in columns)], rows)


def _plot_by_size(tables: list[Json], key: str, shares: bool, aim: tuple[float, float] | None = None) -> str:
    return interval_plot([table[key] for table in tables], [str(t["players"]) for t in tables], "players", shares, aim)


def _aims(figures: Json) -> str:
    items = []
    for aim in figures["aims"]:
        look = "unsure" if not aim["sure"] else "met" if aim["met"] else "missed"
        findings = "".join(f"<p>{escape(sentence)}</p>" for sentence in aim["findings"])
        verdict = f'<b class="{look}">{aim["verdict"].capitalize()}</b>'
        items.append(f"<li>{verdict}<div><h3>{escape(aim['aim'])}</h3>{findings}</div></li>")
    met = sum(aim["met"] for aim in figures["aims"])
    return _section("What to change", f"The deck meets {met} of {len(items)} aims.", f"<ul>{''.join(items)}</ul>")


def _seats(tables: list[Json]) -> str:
    def plot(table: Json) -> str:
        fair = 1 / table["players"]
        labels = ["1st", "2nd", "3rd", "4th", "5th"][: table["players"]]
        return interval_plot(table["seats"], labels, "seat", True, (fair - aims.SEAT_MARGIN, fair + aims.SEAT_MARGIN))

    seats = w.SEATS[: max(table["players"] for table in tables)]
    return _section(
        "Seat advantage",
        "How often each seat wins. A shared win is split evenly.",
        _plots((_name(table), plot(table)) for table in tables),
        _table(
            ["Table", *(f"{seat.capitalize()} seat" for seat in seats)],
            ([_name(table), *(_cell(seat, w.share) for seat in table["seats"])] for table in tables),
        ),
    )


def _length(tables: list[Json]) -> str:
    return _section(
        "Game length",
        "The share of games that last each number of turns. The more cards a deck has, the longer it lasts.",
        _plots((_name(table), histogram(table["games_by_turns"])) for table in tables),
        _by_size(
            tables, ("Turns each", "turns_per_player", w.number), ("Dollars each", "dollars_per_player", w.number)
        ),
    )


def _work(tables: list[Json]) -> str:
    columns: list[tuple[str, str, w.Format, tuple[float, float]]] = [
        ("Idle turns", "idle_turns", w.share, (0, aims.MOST_IDLE)),
        ("Orders filled per player", "filled_per_player", w.number, (aims.FEWEST_FILLED, inf)),
        ("Customers who walk out", "walked_out", w.number, aims.WALK_OUTS),
    ]
    return _section(
        "Idle turns, and Orders filled and lost",
        "A turn is idle if it begins with neither a reservation nor a free Order. An Order is lost when its customer "
        "walks out, which costs $1 if it was reserved.",
        _plots((name, _plot_by_size(tables, key, spell is w.share, aim)) for name, key, spell, aim in columns),
        _by_size(tables, *(column[:3] for column in columns), ("Of those, reserved", "walked_out_reserved", w.number)),
    )


def _tips(tables: list[Json]) -> str:
    rows = [str(row) for row in range(1, len(tables[0]["tips_by_row"]) + 1)]
    return _section(
        "Tips by row",
        "The share of filled Orders that earn each row's tip.",
        _plots((_name(t), interval_plot(t["tips_by_row"], rows, "row", True, (aims.RAREST_TIP, inf))) for t in tables),
        _table(
            ["Table", *(f"Row {row}" for row in rows)],
            ([_name(table), *(_cell(tip, w.share) for tip in table["tips_by_row"])] for table in tables),
        ),
    )


def _leader(tables: list[Json]) -> str:
    return _section(
        "The leader at half time",
        "How often a player who leads alone after half of the rounds goes on to win. Near 100%, the second half does "
        "not matter. Near a fair share, the first half does not.",
        _plots([("The leader wins", _plot_by_size(tables, "half_time_leader_wins", True))]),
        _by_size(tables, ("The leader wins", "half_time_leader_wins", w.share)),
    )


def _worth_table(cards: list[Json], what: str, about: Callable[[Json], str], shares: list[str]) -> str:
    worths = [card["worth_dollars"] for card in cards if card["worth_dollars"]]
    low, high = min([0, *(each["low"] for each in worths)]), max([0.01, *(each["high"] for each in worths)])

    def bar(worth: Json | None) -> str:
        if not worth:
            return ""
        ends = {"zero": 0, **worth}
        places = ";".join(f"--{end}:{100 * (value - low) / (high - low):.1f}%" for end, value in ends.items())
        return f'<span class="worth" style="{places}"><i></i></span>'

    ranked = sorted(cards, key=lambda card: -card["worth_dollars"]["value"] if card["worth_dollars"] else inf)
    return _table(
        [what, "Worth in dollars", "Points of winning", *(share.capitalize() for share in shares)],
        (
            [
                f"<bdi>{escape(card['name'])}</bdi><small>{escape(about(card))} Copies: {card['copies']}.</small>",
                _cell(card["worth_dollars"], w.dollars) + bar(card["worth_dollars"]),
                _cell(card["worth_wins"], w.points),
                *(_cell(card[share], w.share) for share in shares),
            ]
            for card in ranked
        ),
    )


def _orders(orders: list[Json]) -> str:
    def about(order: Json) -> str:
        return f"${order['value']} for {', '.join(order['recipe'])}."

    return _section(
        "What each Order is worth",
        "<b>Worth</b> is what a player gains by reserving this Order rather than another one on offer. To even a deck "
        "out, raise the values at the bottom and lower those at the top. <b>Picked</b> is how often a bot takes it "
        "when there is a choice. <b>Filled</b> and <b>lost</b> are shares of the times that it comes to the mat.",
        _worth_table(orders, "Order", about, ["picked", "filled", "lost"]),
    )


def _specials(specials: list[Json]) -> str:
    def about(special: Json) -> str:
        return say(phrase(f"cards.effect.{special['effect']}", count=special["amount"]))

    if not specials:
        return _section("What each Special is worth", "This deck has no Specials.")
    return _section(
        "What each Special is worth",
        "<b>Worth</b> is what a player gains by drawing this Special rather than nothing. <b>Played</b> is the share "
        "of its draws after which it is played.",
        _worth_table(specials, "Special", about, ["played"]),
    )


def _method(figures: Json) -> str:
    return _section(
        "Method",
        "Worth comes from randomised trials, which are games of their own: one reservation in "
        f"{RESERVED_BY_LOT} is made by lot, and one drawn Special in {SPECIAL_LOST} is discarded at once. "
        "It is the change in the final lead over the other players' mean, or in the chance of winning, over all sizes "
        "of table. Every other figure comes from undisturbed games. "
        "A card is worth only what these bots can make of it.",
        f"<p>An Order is hardly ever worth taking if it is picked or filled under {aims.RAREST_USE:.0%} of the time. A "
        f"Special is useless if it is played after under {aims.RAREST_USE:.0%} of its draws or is worth under "
        f"${aims.LEAST_SPECIAL_DOLLARS:.2f}. It decides the game alone if one copy adds over "
        f"{100 * aims.MOST_SPECIAL_WINS:.0f} points to the chance of winning.</p>",
        _table(
            ["Table", "Undisturbed games", "Trials"],
            ([_name(table), f"{table['games']:,}", f"{table['trials']:,}"] for table in figures["tables"]),
        ),
        f"<p>Seed {figures['seed']}. The deck's fingerprint is <code>{figures['fingerprint']}</code>.</p>",
    )
