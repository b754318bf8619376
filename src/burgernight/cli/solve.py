"""`burgernight solve`: the figures of perfect two-player Burger Dice."""

from collections.abc import Sequence

from burgernight.cli.options import JsonOption, RuleOption, read_rule_options
from burgernight.cli.output import show, show_json
from burgernight.cli.solving import progress_of


def solve(rule: RuleOption = None, as_json: JsonOption = False) -> None:
    """Solve Burger Dice for two players, and show when to stop.

    The answer is exact, not simulated. It is saved in your cache folder, or in `BURGERNIGHT_CACHE_DIR` if that is set,
    where `advise`, `review` and the `expert` bot find it. The default rules take about a second.
    `noted_points=safe` takes longer, and shows its progress.

    For example, to see how much going first is worth in a short game:

        burgernight solve --rule target=20
    """
    from burgernight.games.dice.coach.strategy import bust_chart, stop_charts
    from burgernight.games.dice.game import DICE
    from burgernight.games.dice.rules.play import DiceRules
    from burgernight.games.dice.solver.solution import solution

    rules = DICE.setup(2, read_rule_options(rule)).rules
    in_force = DiceRules(rules)
    solved, (own, other) = solution(in_force), in_force.starting_totals(2)
    with progress_of("Solving") as progress:
        duel = solved.duel(progress)
    stop_at, bust = stop_charts(duel, own, [other])[0], bust_chart(solved.graph)
    first_player = duel.first_player_from(own, other)
    if as_json:
        show_json(
            {
                "rules": rules,
                "first_player": first_player,
                "best_mean_points": solved.best_mean_points(),
                "tie_break_first_mover": duel.tie_break,
                "error_bound": duel.error_bound,
                "stop_at": stop_at,
                "bust": bust,
            }
        )
        return
    show("Burger Dice for two perfect players", "bold")
    show(", ".join(f"{name}={value}" for name, value in rules.items()))
    show()
    show(f"The first player wins                 {first_player:.4%}")
    show(f"The first mover wins a tie-break      {duel.tie_break:.4%}")
    show(f"Best mean points a turn               {solved.best_mean_points():.4f}")
    until = ", until the dice run out" if solved.rules.noted_safe else ""
    stops = [["roll" if points is None else str(points) for points in row] for row in stop_at]
    _show_chart(f"At {own} to {other}, stop with this many points{until}", stops)
    _show_chart("The chance that the next roll busts", [[f"{chance:.1%}" for chance in row] for row in bust])


def _show_chart(title: str, rows: Sequence[Sequence[str]]) -> None:
    show()
    show(title, "bold")
    headings = ["none", "bun", *(f"bun+{fillings}" for fillings in range(1, len(rows[0]) - 1))]
    for label, cells in [("open burger", headings), *((f"waste {waste}", row) for waste, row in enumerate(rows))]:
        show(f"  {label:<11}" + "".join(f"{cell:>8}" for cell in cells))
