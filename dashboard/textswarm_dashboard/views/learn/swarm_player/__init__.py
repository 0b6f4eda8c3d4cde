"""Plays, steps and rewinds the runs that the engine has just made.

The browser holds every cycle, so a step costs the server nothing, however many visitors are stepping.
"""

from pathlib import Path
from typing import Any

import streamlit as st

from textswarm.methods.swarm.trace import Origin
from textswarm.teaching.replay import Replay
from textswarm_dashboard.ui import theme

_WHOLE_NUMBERS = (
    "groups",
    "positions",
    "to_pbest",
    "to_gbest",
    "origins",
    "pbest",
    "gbest",
    "mutated",
    "leader",
)
_FRACTIONS = ("velocities", "fitness", "pbest_fitness", "best", "pm", "diversity", "f_measure")


def _source(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in names)


def play(runs: list[Replay], titles: list[str]) -> None:
    """One run, or two side by side. New runs start again from cycle 0."""
    corpus = runs[0].corpus
    player = st.components.v2.component(
        "swarm_player",
        html=_source("player.html"),
        css=_source("player.css"),
        js=_source("drawing.js", "working.js", "player.js"),
    )
    player(
        key="swarm-player",
        data={
            "identity": repr([corpus.topic_names, *(run.request for run in runs)]),
            "texts": corpus.texts,
            "topics": corpus.topics.tolist(),
            "topicNames": corpus.topic_names,
            "places": corpus.places.astype(float).round(3).tolist(),
            "colours": [
                theme.colour(cluster) for cluster in range(int(max(r.positions.max() for r in runs)) + 1)
            ],
            "origins": [origin.name for origin in Origin],
            "runs": [_as_json(run) | {"title": title} for run, title in zip(runs, titles, strict=True)],
        },
    )


def _as_json(run: Replay) -> dict[str, Any]:
    return (
        {name: getattr(run, name).tolist() for name in _WHOLE_NUMBERS}
        | {name: getattr(run, name).astype(float).round(4).tolist() for name in _FRACTIONS}
        | {"settings": run.request.settings, "column_topics": run.dimension_topics.tolist()}
    )
