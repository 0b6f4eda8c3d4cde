"""The sheets of the workbook."""

import pandas as pd

from textswarm.analysis.findings import Findings
from textswarm.analysis.rows import CLUSTERED, FITS_NONE
from textswarm.export import reproducing
from textswarm.themes.codebook_files import codebook_table

QUOTES = 3


def sheets(findings: Findings) -> dict[str, pd.DataFrame]:
    """The rows come first, so that a program which reads only the first sheet gets the table back."""
    analysis = findings.analysis
    found = {"Rows": analysis.table(flags=True), "Summary": _summary(findings)}
    if analysis.is_coded:
        found["Codebook"] = codebook_table(analysis.codebook)
    if (agreement := findings.agreement()) is not None:
        found["Agreement"] = agreement.round(2)
    return found | {"About": _about(findings)}


def _summary(findings: Findings) -> pd.DataFrame:
    themes, quoted, base = findings.summary(), findings.quoted(QUOTES), findings.base
    texts = findings.analysis.documents.texts
    quotes = pd.DataFrame([[texts[doc] for doc in quoted[theme]] for theme in themes["cluster"]])
    aside = findings.analysis.rows.set_aside(base)
    names = [note.capitalize() if note == FITS_NONE else f"(set aside: {note})" for note in aside]
    rest = pd.DataFrame({"name": names, "rows": list(aside.values())})
    sheet = pd.concat(
        [themes.join(quotes.rename(columns=lambda n: f"quote {n + 1}")), rest], ignore_index=True
    )
    sheet["share"] = (100 * sheet["rows"].map(base.share)).round(1)
    return sheet.drop(columns="base").rename(columns={"share": f"% of {base}"})


def _about(findings: Findings) -> pd.DataFrame:
    analysis = findings.analysis
    corpus, request = analysis.corpus, analysis.run.request
    facts: dict[str, object] = {
        "File": corpus.name,
        "Texts from": corpus.text_column,
        "Rows": len(corpus.table),
    }
    for reason, rows in analysis.rows.accounting().items():
        heading = {CLUSTERED: f"Rows {CLUSTERED}", FITS_NONE: "Rows that fit no theme"}.get(reason)
        facts[heading or f"Rows set aside: {reason}"] = rows
    if analysis.selection.filters:
        facts["Filter"] = "; ".join(analysis.selection.where)
    if analysis.several_per_row:
        main = "the row's strongest" if analysis.is_coded else "that of the row's longest point"
        facts["Several themes"] = (
            "A row can have several, so shares can add up to over 100%. Each has a 0/1 column; "
            f"the column 'cluster' is {main}."
        )
    if analysis.notices:
        facts["Notes"] = " ".join(analysis.notices)
    if analysis.origin:
        facts["Clusters found in"] = analysis.origin
    facts |= {"Method": "Coding" if analysis.is_coded else request.declaration.title, "Seed": request.seed}
    facts |= {"Corrections by hand": findings.n_edits, "To run it again": reproducing.python_lines(analysis)}
    return pd.DataFrame({"about": list(facts), "value": list(facts.values())})
