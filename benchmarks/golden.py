"""Writes what the public calls give for many methods and options, so that two commits can be compared.

python benchmarks/golden.py before/     # in a checkout of one commit
python benchmarks/golden.py after/ before/     # in the other; it also reopens the projects in before/
diff -r --exclude '*.textswarm' before/ after/
"""

import re
import sys
from pathlib import Path

import numpy as np
from python_calamine import CalamineWorkbook

import textswarm

SAMPLES = Path(__file__).resolve().parents[1] / "sample_data"
RUNS = {
    "default": ("bus_survey.csv", {"space": "words"}),
    "split": ("bus_survey.csv", {"space": "words", "split": True, "n_clusters": 8, "where": "Rating>=2"}),
    "meaning": ("shop_tickets.csv", {"space": "meaning", "n_clusters": 6, "seed": 3}),
    "unsmoothed": ("headlines.csv", {"space": "words", "smoothing": False, "stem": False}),
    "paper": ("headlines.csv", {"method": "cludipso-star-paper", "n_clusters": 6, "cycles": 50}),
    "wordcom": ("shop_tickets.csv", {"method": "wordcom", "n_clusters": 6}),
    "k-means": ("headlines.csv", {"method": "k-means", "n_clusters": 30}),
    "gsdmm": ("shop_tickets.csv", {"method": "gsdmm"}),
}


def describe(project, stem):
    """Everything that a user can read from a project, as text."""
    workbook = stem.with_suffix(".xlsx")
    project.save(workbook)
    book = CalamineWorkbook.from_path(workbook)
    sheets = [row for name in book.sheet_names for row in book.get_sheet_by_name(name).to_python()]
    workbook.unlink()
    # The map is left out of the report's text, so any places will do, and UMAP need not compile.
    project.coordinates = np.random.default_rng(0).random((len(project.texts()), 2))
    report = re.sub(
        r"(?s)<(style|svg class=\"map\").*?</(style|svg)>", "", textswarm.html_report(project).data.decode()
    )
    parts = {
        "table": project.table().to_csv(),
        "summary": project.summary().to_csv(),
        "memberships": project.memberships().to_csv(),
        "confidence": project.confidence().round(4).to_csv(),
        "groups": project.groups(3).to_csv(),
        "segments": project.by_segment(project.corpus.table.columns[-1]).table.round(4).to_csv(),
        "facts": repr(
            (
                sorted(project.names.items()),
                project.edits,
                project.accounting(),
                project.quotes(),
                project.warning(),
            )
        ),
        "why": repr(project.why(project.texts()[0])),
        "command": project.command(),
        "workbook": "\n".join(map(repr, sheets)),
        "report": "\n".join(filter(None, map(str.strip, re.sub("<[^>]*>", "\n", report).splitlines()))),
    }
    for name, text in parts.items():
        stem.with_suffix(f".{name}.txt").write_text(re.sub(r"[^\s']*sample_data", "", text), "utf-8")


def correct(project):
    project.rename(0, "Typed name")
    project.merge([1, 2])
    project.split(0)
    project.move(project.texts(1)[:2], to=0)
    project.new_cluster(project.texts(1)[:3])
    project.set_aside(project.texts(0)[:1])
    project.move_to_other(project.texts(1)[:2])
    project.mark_quotes(project.texts(0)[-1], "pinned")
    project.rename(1, "Undone")
    project.undo()


def main(folder, earlier=None):
    folder.mkdir(parents=True, exist_ok=True)
    for name, (file, options) in RUNS.items():
        corpus = textswarm.read(SAMPLES / file)
        project = textswarm.analyse(corpus, **options)
        describe(project, folder / name)
        correct(project)
        describe(project, folder / f"{name}-corrected")
        describe(project.label(corpus), folder / f"{name}-labelled")
        project.save(folder / f"{name}.textswarm")
        reopened = textswarm.open_project((earlier or folder) / f"{name}.textswarm")
        reopened.redo()
        describe(reopened, folder / f"{name}-reopened")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
