"""The report's plots, as SVG. Each is small enough for a phone, and a wider screen sets them side by side."""

import io
import re
from collections.abc import Sequence
from typing import Final

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from burgernight.lab.shapes import EstimateJson

_INK: Final = "#3a1d12"
_BAR: Final = "#f7b52c"
_AIM: Final = "#cfe8c2"
_STYLE: Final = {
    "svg.fonttype": "none",
    "svg.hashsalt": "burgernight",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    **dict.fromkeys(("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
}


def interval_plot(
    figures: Sequence[EstimateJson | None],
    labels: Sequence[str],
    of: str,
    shares: bool,
    aim: tuple[float, float] | None = None,
) -> str:
    """Bars with their intervals, before a green band where they should end."""
    with matplotlib.style.context(["default", _STYLE]):
        axes = _axes(of)
        shown = [(place, figure) for place, figure in enumerate(figures) if figure]
        for place, figure in shown:
            value = figure["value"]
            whiskers = [[value - figure["low"]], [figure["high"] - value]]
            axes.bar(place, value, 0.55, yerr=whiskers, color=_BAR, edgecolor=_INK, ecolor=_INK, capsize=4, zorder=2)
        top = 1.15 * max(
            [figure["high"] for _, figure in shown] + [bound for bound in aim or () if bound < 99] + [0.01]
        )
        if aim:
            axes.axhspan(max(0, aim[0]), min(top, aim[1]), color=_AIM, zorder=0)
        axes.set(xlim=(-0.6, len(labels) - 0.4), ylim=(0, top))
        axes.set_xticks(range(len(labels)), labels)
        if shares:
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0 if top > 0.2 else 1))
        return _svg(axes)


def histogram(games_by_turns: dict[str, int]) -> str:
    with matplotlib.style.context(["default", _STYLE]):
        axes = _axes("turns for each player")
        games = sum(games_by_turns.values())
        turns = [int(each) for each in games_by_turns]
        axes.bar(turns, [count / games for count in games_by_turns.values()], color=_BAR, edgecolor=_INK)
        axes.set_xlim(min(turns) - 1, max(turns) + 1)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        return _svg(axes)


def _axes(label: str) -> Axes:
    figure = Figure(figsize=(3.2, 2.3))
    FigureCanvasSVG(figure)
    return figure.add_axes((0.19, 0.21, 0.78, 0.75), xlabel=label)


def _svg(axes: Axes) -> str:
    figure = axes.get_figure(root=True)
    assert figure
    text = io.StringIO()
    figure.savefig(text, format="svg", transparent=True, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = text.getvalue()
    # Many plots share one page, where the names of their groups would clash.
    return re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
