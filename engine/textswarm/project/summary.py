"""The themes as tables that can be handed over."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from textswarm.insight.examples import typical_texts
from textswarm.project.labelling import FITS_NONE
from textswarm.project.profiles import profiles, quotable
from textswarm.project.rows import CLUSTERED

if TYPE_CHECKING:
    from textswarm.project.project import Project

QUOTES = 3


def quoted_docs(project: Project, n: int) -> dict[int, list[int]]:
    result, hidden = project.current, set(project.hidden)
    most_hidden = pd.Series(result.doc_labels[project.hidden]).value_counts().to_numpy().max(initial=0)
    return {
        cluster: quotable(typical, project.pinned_in(cluster), hidden, n)
        for cluster, typical in typical_texts(result, n + int(most_hidden)).items()
    }


def theme_table(project: Project) -> pd.DataFrame:
    clusters, sizes, base = project.ranking(), project.rows.sizes, project.base
    names, about = project.names, profiles(project.current)
    return pd.DataFrame(
        {
            "cluster": clusters,
            "name": [names[cluster] for cluster in clusters],
            "rows": [sizes[cluster] for cluster in clusters],
            "share": [base.share(sizes[cluster]) for cluster in clusters],
            "base": base.size,
            "verdict": ["" if each == project.other else about[each].verdict.word for each in clusters],
            "words": [", ".join(about[cluster].words) for cluster in clusters],
        }
    )


def workbook_sheets(project: Project) -> dict[str, pd.DataFrame]:
    """The rows come first, so that a program which reads only the first sheet gets the table back."""
    return {"Rows": project.table(), "Summary": _summary_sheet(project), "About": _about_sheet(project)}


def _summary_sheet(project: Project) -> pd.DataFrame:
    themes, quotes, base = project.summary(), project.quotes(QUOTES), project.base
    quoted = pd.DataFrame([quotes[cluster] for cluster in themes["cluster"]]).rename(
        columns=lambda place: f"quote {place + 1}"
    )
    aside = project.rows.set_aside(base)
    rest = pd.DataFrame({"name": [f"(set aside: {note})" for note in aside], "rows": list(aside.values())})
    sheet = pd.concat([themes.join(quoted), rest], ignore_index=True)
    sheet["share"] = (100 * sheet["rows"].map(base.share)).round(1)
    return sheet.drop(columns="base").rename(columns={"share": f"% of {base}"})


def _about_sheet(project: Project) -> pd.DataFrame:
    corpus, request = project.corpus, project.result.request
    facts: dict[str, object] = {
        "File": corpus.name,
        "Texts from": corpus.text_column,
        "Rows": len(corpus.table),
    }
    for reason, rows in project.accounting().items():
        facts[f"Rows {reason}" if reason == CLUSTERED else f"Rows set aside: {reason}"] = rows
    if project.selection.filters:
        facts["Filter"] = "; ".join(project.selection.where)
    if project.selection.several_per_row:
        facts["Several themes"] = (
            "A row can have several, so shares can add up to over 100%. Each has a 0/1 column; "
            "the column 'cluster' is that of the row's longest point."
        )
    if project.origin:
        facts["Clusters found in"] = project.origin.name
        facts["Rows that fit no cluster"] = int((project.rows.main["note"] == FITS_NONE).sum())
    facts |= {"Method": request.declaration.title, "Seed": request.seed}
    facts |= {"Corrections by hand": len(project.edits), "To run it again": project.python_lines()}
    return pd.DataFrame({"about": list(facts), "value": list(facts.values())})
