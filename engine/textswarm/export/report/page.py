"""Puts the report together."""

from datetime import date
from pathlib import Path

import jinja2
from markupsafe import Markup

from textswarm.analysis.findings import Findings
from textswarm.analysis.rows import FITS_NONE
from textswarm.core.errors import TextswarmError
from textswarm.core.progress import Progress, silent
from textswarm.core.wording import counted, percent
from textswarm.export.report import method, pictures
from textswarm.export.report.disclosure import CROWD, Disclosure
from textswarm.export.report.themes import families_of, themes_of
from textswarm.insight import layout
from textswarm.insight.structure import structure_of
from textswarm.tables.writing import Written
from textswarm.text.triage import REASONS
from textswarm.widgets.colours import colour
from textswarm.widgets.word_graph.drawing import STYLE


def report(
    findings: Findings, *, title: str = "", confidential: bool = False, progress: Progress = silent
) -> Written:
    if not findings.analysis.codebook.names:
        raise TextswarmError("This project has no cluster left to report: bring some texts back, or undo.")
    coordinates = findings.coordinates
    if coordinates is None:
        coordinates = layout.umap_layout(findings.analysis.partition, progress=progress)
    progress("Checking the themes", 0)
    disclosure = Disclosure(findings, confidential=confidential)
    themes = themes_of(disclosure)
    progress("Drawing the pictures", 0.7)
    corpus = findings.analysis.corpus
    colours = "".join(f".c{theme.number}{{color:{colour(theme.cluster)}}}" for theme in themes)
    html = _template().render(
        style=Markup(_source("report.css") + STYLE + colours),
        title=title.strip() or default_title(findings),
        file=corpus.name,
        today=date.today(),
        confidential=confidential,
        crowd=CROWD,
        base=findings.base,
        several_per_row=findings.analysis.several_per_row,
        structure=structure_of(findings.analysis.partition.documents),
        themes=themes,
        unthemed=findings.analysis.rows.set_aside(findings.base),
        families=families_of(findings, themes),
        most_drawn=pictures.MOST_DRAWN,
        map=Markup(pictures.map_svg(disclosure, themes, coordinates)),
        n_dots=len(pictures.mapped_docs(disclosure)),
        n_texts=int((findings.analysis.partition.doc_labels >= 0).sum()),
        words=Markup(pictures.words_svg(disclosure, themes)),
        n_rows=len(corpus.table),
        accounting=findings.analysis.rows.accounting(),
        reasons=REASONS,
        fits_none=FITS_NONE,
        method=method.paragraph(findings, confidential=confidential),
        settings=method.settings(findings),
    )
    return Written(html.encode(errors="replace"), disclosure.warnings)


def default_title(findings: Findings) -> str:
    return findings.analysis.corpus.question or f"Themes in {findings.analysis.corpus.name}"


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {"percent": percent, "number": "{:,}".format, "counted": counted}
    return environment.from_string(_source("report.html"))
