"""Themes by group or period: all at a glance, and a few in detail with their intervals."""

import math

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from textswarm.insight.breakdown import Breakdown
from textswarm_dashboard.ui import safe, theme

SIGNS = {"higher": "▲ ", "lower": "▼ ", "": ""}
TRENDS = {"rises": " ↗", "falls": " ↘"}
WORDINGS = {
    "higher": "<br>Higher than the rest, beyond chance",
    "lower": "<br>Lower than the rest, beyond chance",
    "": "",
}
ACROSS = 4
MOST_TICKS = 6
ROOM_FOR_COUNTS, ROOM_FOR_SHARES = 8, 26  # groups


def overview(breakdown: Breakdown, clusters: list[int]) -> go.Figure:
    """A row for each cluster and a column for each group."""
    rows = [_rows_of(breakdown, cluster) for cluster in clusters]
    roomy = len(breakdown.bases) <= ROOM_FOR_COUNTS
    cells = go.Heatmap(
        z=[part["share"].tolist() for part in rows],
        hovertext=[_hovers(part) for part in rows],
        hoverinfo="text",
        colorscale=[theme.HEAT[0], (1, theme.translucent(theme.ACCENT, 0.55))],
        zmin=0,
        showscale=False,
        xgap=2,
        ygap=2,
    )
    # A trace of its own takes the theme's text colour. The heat map's own text would ignore its opacity.
    texts = go.Scatter(
        x=list(range(len(breakdown.bases))) * len(rows),
        y=[row for row in range(len(rows)) for _ in breakdown.bases],
        text=[_cell(cell, roomy) for part in rows for cell in part.to_dict("records")],
        mode="text",
        hoverinfo="skip",
    )
    headers = [
        f"{safe.plotly(group, width=14, limit=42)}<br>of {base:,}" for group, base in breakdown.bases.items()
    ]
    titles = [_title(breakdown, part, 40) for part in rows]
    return go.Figure([cells, texts] if len(breakdown.bases) <= ROOM_FOR_SHARES else cells).update_layout(
        height=30 * len(rows) + 90,
        xaxis=_labelled(headers, every=math.ceil(len(headers) / ROOM_FOR_SHARES))
        | {"side": "top", "range": [-0.5, len(headers) - 0.5]},
        yaxis=_labelled(titles) | {"range": [len(rows) - 0.5, -0.5]},
    )


def intervals(breakdown: Breakdown, clusters: list[int]) -> go.Figure:
    """For each cluster, a bar for each group, with its interval."""
    figure, places = _panels(breakdown, clusters, height=24 * len(breakdown.bases) + 85)
    for cluster, place in zip(clusters, places, strict=True):
        rows = _rows_of(breakdown, cluster)
        spread = {"array": rows["high"] - rows["share"], "arrayminus": rows["share"] - rows["low"]}
        figure.add_bar(
            x=rows["share"],
            orientation="h",
            marker_color=theme.translucent(theme.colour(cluster), 0.75),
            error_x={**spread, "color": theme.MUTED, "thickness": 1.5, "width": 3},
            hovertext=_hovers(rows),
            hoverinfo="text",
            **place,
        )
        counts = [f" {_cell(cell, True)}" for cell in rows.to_dict("records")]
        figure.add_scatter(
            x=rows["high"], text=counts, mode="text", textposition="middle right", hoverinfo="skip", **place
        )
    labels = [f"{safe.plotly(group, limit=24)} (of {base:,})" for group, base in breakdown.bases.items()]
    figure.update_xaxes(tickformat=".0%", range=[0, 1.45 * _highest(breakdown, clusters)], fixedrange=True)
    return figure.update_yaxes(_labelled(labels), range=[len(labels) - 0.5, -0.5])


def timelines(breakdown: Breakdown, clusters: list[int]) -> go.Figure:
    """For each cluster its share in each period, inside the band of its intervals."""
    figure, places = _panels(breakdown, clusters, height=210)
    for cluster, place in zip(clusters, places, strict=True):
        rows, colour = _rows_of(breakdown, cluster).iloc[: breakdown.in_order], theme.colour(cluster)
        rows = rows.reset_index(drop=True).dropna(subset="share")
        edge = {"x": rows.index, "mode": "lines", "line_width": 0, "hoverinfo": "skip", **place}
        figure.add_scatter(y=rows["low"], **edge)
        figure.add_scatter(y=rows["high"], fill="tonexty", fillcolor=theme.translucent(colour, 0.18), **edge)
        marks = rows["mark"].map({"higher": "triangle-up", "lower": "triangle-down", "": "circle"})
        figure.add_scatter(
            x=rows.index,
            y=rows["share"],
            mode="lines+markers",
            line_color=colour,
            marker={
                "symbol": marks,
                "size": [14 if mark else 5 for mark in rows["mark"]],
                "opacity": 1,
                "line_width": 0,
            },
            hovertext=_hovers(rows),
            hoverinfo="text",
            **place,
        )
    periods = [safe.plotly(period.removeprefix("week of "), width=7) for period in breakdown.bases][
        : breakdown.in_order
    ]
    figure.update_xaxes(_labelled(periods, every=math.ceil(len(periods) / MOST_TICKS)), tickangle=0)
    return figure.update_yaxes(
        tickformat=".0%", range=[0, 1.05 * _highest(breakdown, clusters)], fixedrange=True
    )


def _panels(breakdown: Breakdown, clusters: list[int], height: int) -> tuple[go.Figure, list[dict[str, int]]]:
    across = min(ACROSS, len(clusters))
    down = math.ceil(len(clusters) / across)
    titles = [_title(breakdown, _rows_of(breakdown, cluster), 30) for cluster in clusters]
    figure = make_subplots(
        down,
        across,
        shared_yaxes=True,
        subplot_titles=titles,
        horizontal_spacing=0.025,
        vertical_spacing=90 / (height * down),
    )
    figure.update_annotations(font_size=13)
    figure.update_layout(height=height * down, showlegend=False, margin={"l": 8, "r": 16, "t": 28, "b": 8})
    return figure, [{"row": 1 + place // across, "col": 1 + place % across} for place in range(len(clusters))]


def _rows_of(breakdown: Breakdown, cluster: int) -> pd.DataFrame:
    return breakdown.table[breakdown.table["cluster"] == cluster]


def _highest(breakdown: Breakdown, clusters: list[int]) -> float:
    table = breakdown.table[breakdown.table["cluster"].isin(clusters)]
    return float(table["high"].max())


def _title(breakdown: Breakdown, rows: pd.DataFrame, limit: int) -> str:
    trend = breakdown.trends.get(rows["cluster"].iloc[0], "")
    return safe.plotly(rows["theme"].iloc[0], limit=limit) + TRENDS.get(trend, "")


def _labelled(labels: list[str], every: int = 1) -> dict[str, object]:
    """An axis by position, so that no label is taken for a number or a date, and equal ones stay apart."""
    ticks = {"tickvals": list(range(0, len(labels), every)), "ticktext": labels[::every]}
    return {**ticks, "showgrid": False, "zeroline": False, "fixedrange": True}


def _cell(cell: dict, with_count: bool) -> str:
    if not cell["base"]:
        return ""
    text = f"{SIGNS[cell['mark']]}{cell['share']:.0%}" + f" ({cell['count']:,})" * with_count
    return f"<b>{text}</b>" if cell["mark"] else text


def _hovers(rows: pd.DataFrame) -> list[str]:
    return [
        f"<b>{safe.plotly(cell['theme'], limit=60)}</b><br>{safe.plotly(cell['group'], limit=60)}: "
        f"{cell['count']:,} of {cell['base']:,}, {cell['share']:.1%}<br>"
        f"95% interval: {cell['low']:.1%} to {cell['high']:.1%}{WORDINGS[cell['mark']]}"
        if cell["base"]
        else ""
        for cell in rows.to_dict("records")
    ]
