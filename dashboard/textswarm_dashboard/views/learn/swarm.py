"""One swarm in the player, or two side by side."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textswarm.core.wording import counted
from textswarm.methods.swarm.tuned import DEPARTURES
from textswarm.teaching.replay import Replay, replays
from textswarm.teaching.setup import Setup
from textswarm_dashboard.ui import safe
from textswarm_dashboard.views.learn import controls, link, swarm_player
from textswarm_dashboard.views.learn.computing import computed


def runs(*setups: Setup) -> list[Replay] | None:
    return computed("Flying the swarm", replays, setups[0]["sample"], [setup.request() for setup in setups])


def show_one(setup: Setup, side: DeltaGenerator, main: DeltaGenerator) -> None:
    with side:
        controls.show_swarm(setup)
    with main:
        if made := runs(setup):
            title = f"{len(made[0].corpus.texts)} texts, {counted(setup['n_clusters'], 'cluster')}"
            swarm_player.play(made, [title], link.place().beginnings)
            _switched_off(setup)


def show_two(setup: Setup, side: DeltaGenerator, main: DeltaGenerator) -> None:
    with side:
        with st.container(border=True):
            controls.show_varied(setup)
            controls.show(setup, "versus")
        controls.show_swarm(setup)
    with main:
        pair = {"A": setup, "B": setup.second()}
        if made := runs(*pair.values()):
            titles = [f"{name}: {controls.value_title(each[setup['vary']])}" for name, each in pair.items()]
            swarm_player.play(made, titles, link.place().beginnings)
            st.caption(f"Both runs use seed {setup['seed']}, and differ in this one setting.")


def _switched_off(setup: Setup) -> None:
    off = [setting.label for setting in DEPARTURES if not setup.values.get(setting.name, True)]
    if off:
        names = safe.markdown(", ".join(f"“{label}”" for label in off))
        st.caption(f"Off here, under More settings, so that there is a search to watch: {names}.")
