"""A theme's size, sentiment and verdict, as the lists and the panes word them."""

from typing import Any

import pandas as pd
import streamlit as st

from textswarm.analysis.findings import Findings
from textswarm.core.wording import percent
from textswarm.insight.verdicts import UNCHECKED, Verdict
from textswarm_dashboard.session import state
from textswarm_dashboard.ui import safe, theme
from textswarm_dashboard.views.cluster.charts import listing
from textswarm_dashboard.views.cluster.measuring import measured, project

TONES = ("positive", "mixed", "neutral", "negative")
BADGES = {"solid": "green", "mixed": "yellow", "weak": "red", "yours": "blue"}


def colour(theme_id: int) -> str:
    """A sub-theme has its parent's."""
    return theme.colour(project().analysis.codebook[theme_id].top if theme_id >= 0 else -1)


def size(rows: int, share: float) -> str:
    return f"{rows:,} · {percent(share)}"


def sentence(theme_id: int) -> str:
    rows, share = project().portions[theme_id]
    return f"**{rows:,}** of {project().base} (**{safe.markdown(percent(share))}**)"


def rows(themes: list[int], **more: Any) -> list[listing.Row]:
    """A bar for each theme, on one scale."""
    judged, names, portions = verdicts(), project().names, project().portions
    longest = max((each.share for each in portions.values()), default=0) or 1
    return [
        listing.Row(
            each,
            names[each],
            colour(each),
            size(*portions[each]),
            portions[each].share / longest,
            judged[each].word if each in judged else "",
            judged[each].reason if each in judged else "",
            opens=True,
            tones=_tones(each),
            **more,
        )
        for each in themes
    ]


def legend() -> None:
    if len(project().rows.theme_tones.columns):
        keys = (f'<span><i style="background:var(--tone-{tone})"></i>{tone}</span>' for tone in TONES)
        st.html(f'<div class="tone-legend">{"".join(keys)}</div>')


def tone_lines(theme_id: int) -> list[str]:
    parts = ", ".join(words for *_, words in _tones(theme_id))
    return [f":gray[Sentiment:] {safe.markdown(parts)}"] if parts else []


def verdicts() -> dict[int, Verdict]:
    """Empty for the moment that a worker needs with a large result."""
    return _judged()[0]


def verdict_lines(theme_id: int) -> list[str]:
    (judged, agreement), lines = _judged(), []
    if verdict := judged.get(theme_id):
        lines.append(f":{BADGES[verdict.word]}-badge[{verdict.word}] {safe.markdown(verdict.reason)}")
    if agreement is not None:
        row = agreement.iloc[1 + project().analysis.codebook.ids.index(theme_id)]
        measures = [
            f"{name} {percent(row[name])} ({percent(row[name + '_low'])} to {percent(row[name + '_high'])})"
            for name in ("precision", "recall")
            if pd.notna(row[name])
        ]
        figures = f"On {row['checked']:,} checked texts: {', '.join(measures)}." if measures else row["note"]
        lines.append(f":gray[{safe.markdown(figures)}]")
    return lines


def _judged() -> tuple[dict[int, Verdict], pd.DataFrame | None]:
    """Agreement needs what teaching has worked out, which a worker would have to work out again."""
    visitor, findings = state.visitor(), project().findings
    if findings.analysis.is_coded or findings.analysis.is_taught:
        yours = {each.id: UNCHECKED for each in findings.analysis.codebook if each.made_by_user}
        return visitor.cached(
            "verdicts", findings.analysis, lambda: (yours | findings.verdicts(), findings.agreement())
        )
    return measured("resampling", findings.analysis, "Checking", Findings.verdicts, findings) or {}, None


def _tones(theme_id: int) -> list[tuple[str, float, str]]:
    shares = project().rows.tone_shares.loc[theme_id]
    return [(tone, shares[tone], f"{percent(shares[tone])} {tone}") for tone in TONES if shares.get(tone)]
