"""Puts the report together."""

from datetime import date
from pathlib import Path

import jinja2
from markupsafe import Markup

from textswarm.core.errors import TextswarmError
from textswarm.core.progress import Progress, silent
from textswarm.insight import layout
from textswarm.insight.structure import structure_of
from textswarm.project.project import Project
from textswarm.project.report import method, pictures
from textswarm.project.report.disclosure import CROWD, Disclosure
from textswarm.project.report.themes import families_of, themes_of
from textswarm.tables.writing import Written
from textswarm.text.triage import REASONS
from textswarm.widgets.colours import colour
from textswarm.widgets.word_graph.drawing import STYLE


def html_report(
    project: Project, *, title: str = "", confidential: bool = False, progress: Progress = silent
) -> Written:
    """A confidential report quotes nobody, and shows only words that several different answers use."""
    if not project.names:
        raise TextswarmError("This project has no cluster left to report: bring some texts back, or undo.")
    coordinates = project.coordinates
    if coordinates is None:
        coordinates = layout.umap_layout(project.current, progress=progress)
    progress("Checking the themes", 0)
    disclosure = Disclosure(project, confidential=confidential)
    themes = themes_of(disclosure)
    progress("Drawing the pictures", 0.7)
    main, corpus = project.rows.main, project.corpus
    colours = "".join(f".c{theme.number}{{color:{colour(theme.cluster)}}}" for theme in themes)
    html = _template().render(
        style=Markup(_source("report.css") + STYLE + colours),
        title=title.strip() or default_title(project),
        file=corpus.name,
        today=date.today(),
        confidential=confidential,
        crowd=CROWD,
        base=project.base,
        several_per_row=project.selection.several_per_row,
        structure=structure_of(project.current.documents),
        themes=themes,
        unthemed=main["note"][project.base.rows & (main["cluster"] < 0)].value_counts().to_dict(),
        families=families_of(project, themes),
        most_drawn=pictures.MOST_DRAWN,
        map=Markup(pictures.map_svg(disclosure, themes, coordinates)),
        n_dots=len(pictures.mapped_docs(disclosure)),
        n_texts=int((project.current.doc_labels >= 0).sum()),
        words=Markup(pictures.words_svg(disclosure, themes)),
        n_rows=len(corpus.table),
        accounting=project.accounting(),
        reasons=REASONS,
        method=method.paragraph(project, confidential=confidential),
        settings=method.settings(project),
    )
    return Written(html.encode(errors="replace"), disclosure.warnings)


def default_title(project: Project) -> str:
    return project.corpus.question or f"Themes in {project.corpus.name}"


def _percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {"percent": _percent, "number": "{:,}".format, "counted": method.counted}
    return environment.from_string(_source("report.html"))
