"""A tournament as one HTML file that needs no other. page.html.jinja has its words, and escapes every value."""

from pathlib import Path

import jinja2

from burgernight.core.disk import write_bytes
from burgernight.games import GAMES
from burgernight.lab.tournament.ratings import MIDDLE
from burgernight.lab.tournament.shapes import TournamentSummary


def write_page(file: Path, summary: TournamentSummary, planned_games: int) -> None:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("burgernight.lab", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    game = GAMES[summary["game"]]
    page = templates.get_template("tournament/page.html.jinja").render(
        summary,
        title=game.title,
        house_rules=game.changed_rules(summary["rules"]),
        planned=planned_games,
        middle=MIDDLE,
    )
    write_bytes(file, page.encode())
