"""A tournament as one HTML file that needs no other. page.html.jinja has its words, and escapes every value."""

from pathlib import Path

from burgernight.core.disk import write_bytes
from burgernight.games import GAMES
from burgernight.lab.templates import templates_in
from burgernight.lab.tournament.ratings import MIDDLE
from burgernight.lab.tournament.shapes import TournamentSummary


def write_page(file: Path, summary: TournamentSummary, planned_games: int) -> None:
    game = GAMES[summary["game"]]
    template = templates_in(".").get_template("tournament/page.html.jinja")
    page = template.render(
        summary,
        title=game.title,
        house_rules=game.changed_rules(summary["rules"]),
        planned=planned_games,
        middle=MIDDLE,
    )
    write_bytes(file, page.encode())
