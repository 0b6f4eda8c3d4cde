"""One cluster: what it is about, how far to trust it, and its texts."""

import streamlit as st

from textswarm.core.wording import counted, percent
from textswarm.insight.profiles import Profile, quotable
from textswarm.project.editor import PARTS
from textswarm.themes.codebook import LONGEST_NAME
from textswarm_dashboard.session import actions
from textswarm_dashboard.ui import safe
from textswarm_dashboard.ui.phrases import cut
from textswarm_dashboard.ui.theme import colour
from textswarm_dashboard.views.cluster.explore import focus, overview, texts
from textswarm_dashboard.views.cluster.measuring import project

BADGES = {"solid": "green", "mixed": "yellow", "weak": "red"}


def show(cluster: int, docs: list[int]) -> None:
    key = f"{cluster}-{actions.stage()}"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        focus.back_button()
        st.space("stretch")
        _merge(cluster, key)
        _split(cluster, key)
    _name(cluster, key)
    with st.container(key="waiting"):
        profile = overview.described().get(cluster)
    _facts(cluster, None if cluster == project().other else profile)
    lists = {"All": texts.commonest_first(docs)}
    if profile and cluster != project().other:
        typical = quotable(profile.typical, project().findings.pinned_in(cluster), (), len(profile.typical))
        lists = {"Typical": typical, "Borderline": profile.borderline, **lists}
    chosen = st.segmented_control(
        "Texts to list",
        list(lists),
        default=next(iter(lists)),
        required=True,
        label_visibility="collapsed",
        key=f"texts-of-cluster-{len(lists)}",
        persist_state="session",
    )
    texts.tickable(lists[chosen], name=f"{cluster}-{chosen}", whole=docs, with_cluster=False)


def _name(cluster: int, key: str) -> None:
    def rename() -> None:
        if (name := st.session_state[f"name-{key}"]) != project().names[cluster]:
            actions.edit(lambda edited: edited.rename(cluster, name))

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(
            f'<div style="width:1rem;height:1rem;border-radius:50%;background:{colour(cluster)}"></div>',
            width="content",
        )
        st.text_input(
            "Name",
            project().names[cluster],
            label_visibility="collapsed",
            icon=":material/edit:",
            max_chars=LONGEST_NAME,
            key=f"name-{key}",
            on_change=actions.guarded(rename),
        )


def _facts(cluster: int, profile: Profile | None) -> None:
    (rows, share), base = project().portions[cluster], project().base
    lines = [f"**{rows:,}** of {base} (**{percent(share)}**)"]
    if (n_texts := project().current.sizes[cluster]) != rows:
        lines[0] += f". They hold {counted(n_texts, 'text')} of this cluster, as each can have several."
    if profile:
        word = profile.verdict.word
        lines.append(f":{BADGES[word]}-badge[{word}] {safe.markdown(profile.verdict.reason)}")
        lines.append(f":gray[Words:] {safe.markdown(', '.join(profile.words))}")
    st.markdown("  \n".join(lines))


def _merge(cluster: int, key: str) -> None:
    names = project().names

    def merge() -> None:
        others = st.session_state[f"merge-with-{key}"]
        if (merged := actions.edit(lambda edited: edited.merge([cluster, *others]))) is not None:
            focus.turn_to(focus.Focus(cluster=merged))

    popover = st.popover("Merge", icon=":material/merge:", disabled=len(names) < 2, key=f"merge-{key}")
    with popover, st.form(f"merge-form-{key}", border=False, width=380):
        st.multiselect(
            "Merge this cluster with",
            [other for other in project().ranking() if other != cluster],
            format_func=lambda other: cut(names[other], 80),
            key=f"merge-with-{key}",
        )
        st.form_submit_button("Merge them", type="primary", on_click=actions.guarded(merge))


def _split(cluster: int, key: str) -> None:
    def split() -> None:
        if actions.edit(lambda edited: edited.split(cluster, parts=st.session_state[f"parts-{key}"])):
            focus.turn_to(focus.Focus())

    with (
        st.popover("Split", icon=":material/call_split:", key=f"split-{key}"),
        st.form(f"split-form-{key}", border=False, width=260),
    ):
        st.number_input(
            PARTS.label, PARTS.low, PARTS.high, PARTS.default, help=PARTS.help, key=f"parts-{key}"
        )
        st.form_submit_button("Split it", type="primary", on_click=actions.guarded(split))
