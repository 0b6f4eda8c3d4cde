"""The fitness curve. It is ECharts because Plotly is mounted anew, with a flash, at each poll."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from textswarm_dashboard.ui import theme

Points = list[tuple[int, float]]  # cycle, fitness
MOST_POINTS = 200


def thinned(points: Sequence[tuple[int, float]]) -> Points:
    kept = np.linspace(0, len(points) - 1, min(len(points), MOST_POINTS)).round().astype(int)
    return [(points[index][0], round(float(points[index][1]), 5)) for index in kept]


def chart(best: Points, mean: Points, earlier: dict[str, Points], cycles: int) -> dict[str, Any]:
    """`earlier` holds other runs' best fitness, each under a name that says how it differed."""
    lines = [_line("Best", best, theme.ACCENT, 2.5)] if best else []
    if mean:
        lines.append(_line("Swarm's mean", mean, theme.SECOND, 1.5))
    legend = [line["name"] for line in lines]
    faint = [_line(name, points, theme.MUTED, 1.2, opacity=0.45) for name, points in earlier.items()]
    if faint:
        legend.append("Earlier runs")
        lines.append(_line("Earlier runs", [], theme.MUTED, 1.2, opacity=0.45))
    small = {"fontSize": 11}
    return {
        "animation": False,
        "grid": {"left": 42, "right": 20, "top": 26, "bottom": 34, "outerBoundsMode": "none"},
        "legend": {
            "data": legend,
            "top": 2,
            "right": 8,
            "icon": "rect",
            "itemHeight": 3,
            "itemWidth": 14,
            "selectedMode": False,
            "textStyle": small,
        },
        "tooltip": {"trigger": "axis", "confine": True, "valueFormatter": "%.4f", "textStyle": small},
        "xAxis": {
            "type": "value",
            "name": "Cycle",
            "nameLocation": "middle",
            "nameGap": 19,
            "nameTextStyle": small,
            "min": 0,
            "max": max(1, cycles, *(points[-1][0] for points in earlier.values())),
            "minInterval": 1,
            "splitLine": {"show": False},
            "axisLabel": small | {"hideOverlap": True},
            "axisPointer": {"label": {"formatter": "Cycle {value}", "precision": 0}},
        },
        "yAxis": {
            "type": "value",
            "name": "Fitness",
            "nameGap": 11,
            "nameTextStyle": small | {"align": "right"},
            "scale": True,
            "splitNumber": 3,
            "axisLabel": small,
        },
        "series": faint + lines,
    }


def _line(name: str, points: Points, colour: str, width: float, opacity: float = 1) -> dict[str, Any]:
    return {
        "type": "line",
        "id": name,
        "name": name,
        "data": points,
        "showSymbol": len(points) == 1,
        "color": colour,
        "lineStyle": {"width": width, "opacity": opacity},
    }
