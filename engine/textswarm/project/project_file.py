"""What a saved project holds. Every result is stored, so that opening one computes nothing."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy import sparse

from textswarm import spaces
from textswarm.clustering.cluster_count import CountChoice
from textswarm.clustering.request import Request
from textswarm.clustering.result import LazySpace, Result
from textswarm.core.arrays import Ints
from textswarm.methods.catalogue import METHODS
from textswarm.project.edits import Coding, Edit, History
from textswarm.project.labelling import Origin
from textswarm.project.rows import BASES
from textswarm.tables.reading import Corpus
from textswarm.text import Documents, TextOptions, Vocabulary
from textswarm.text.selection import Answers, Filter, Selection

if TYPE_CHECKING:
    from textswarm.project.project import Project

Members = dict[str, Any]
MOST_NUMBERS = 1_000_000  # edits leave gaps, so a cluster's number is not bound by how many there are


def members_of(project: Project) -> Members:
    table, result, history = project.corpus.table, project.result, project.history
    documents, request = result.documents, result.request
    members = {
        "table.json": {
            "columns": list(table.columns),
            "cells": [cells.tolist() for _, cells in table.items()],
        },
        "source.json": project.corpus.state(),
        "selection.json": asdict(project.selection),
        "answers.json": {"texts": project.answers.texts, "notes": documents.notes},
        "answers/rows.npy": project.answers.rows,
        "answers/documents.npy": documents.row_to_doc,
        "documents.json": documents.texts,
        "vocabulary.json": documents.vocabulary.state(),
        **{f"counts/{part}.npy": getattr(documents.counts, part) for part in ("data", "indices", "indptr")},
        **{f"space/{name}.npy": array for name, array in result.space.state().items()},
        "settings.json": {
            "n_clusters": request.n_clusters,
            "method": request.method,
            "space": request.space,
            "seed": request.seed,
            "method_settings": request.settings,
            "text_settings": asdict(request.text),
            "space_settings": asdict(request.space_options),
        },
        "result.json": {
            "names": result.names,
            "history": result.history.tolist(),
            "mean_history": result.mean_history.tolist(),
            "count_choice": result.count_choice and asdict(result.count_choice),
            "stopped": result.stopped,
            "typed": sorted(history.start.typed),
            "other": history.start.other,
            "origin": project.origin and asdict(project.origin),
        },
        "result/labels.npy": result.doc_labels,
        "edits.json": {"edits": [_written(edit) for edit in history.edits], "done": history.done},
        "view.json": {
            "pinned": project.pinned,
            "hidden": project.hidden,
            "share_of": project.share_of,
            "label_column": project.label_column,
        },
    }
    return members if project.coordinates is None else members | {"map.npy": project.coordinates}


def _written(edit: Edit) -> dict[str, Any]:
    return vars(edit) | {"docs": edit.docs.tolist(), "to": edit.to.tolist(), "typed": sorted(edit.typed)}


def fields_from(members: Members) -> dict[str, Any]:
    """The keywords of `Project`. Parts that do not fit each other raise ValueError."""
    saved_table, view = members["table.json"], members["view.json"]
    table = pd.DataFrame(dict(zip(_strings(saved_table["columns"]), saved_table["cells"], strict=True)))
    texts = _strings(members["answers.json"]["texts"])
    result = _result(members, len(texts))
    n_docs, coordinates = len(result.documents), members.get("map.npy")
    _require(coordinates is None or (coordinates.shape == (n_docs, 2) and np.isfinite(coordinates).all()))
    _require(view["share_of"] in BASES and view["label_column"] in (None, *table.columns))
    origin = members["result.json"]["origin"]
    return {
        "corpus": Corpus.restore(table, members["source.json"]),
        "selection": _selection(members["selection.json"]),
        "result": result,
        "answers": Answers(texts, _indices(members["answers/rows.npy"], 0, len(table), len(texts))),
        "history": _history(members["edits.json"], members["result.json"], result),
        "coordinates": coordinates,
        "pinned": _indices(view["pinned"], 0, n_docs).tolist(),
        "hidden": _indices(view["hidden"], 0, n_docs).tolist(),
        "share_of": view["share_of"],
        "label_column": view["label_column"],
        "origin": origin and Origin(str(origin["name"]), _indices(origin["misfits"], 0, n_docs).tolist()),
    }


def _selection(saved: dict[str, Any]) -> Selection:
    filters = tuple(Filter(**each | {"values": tuple(_strings(each["values"]))}) for each in saved["filters"])
    return Selection(filters, bool(saved["split"]), tuple(_strings(saved["stack"])))


def _result(members: Members, n_answers: int) -> Result:
    settings, saved = members["settings.json"], members["result.json"]
    _require(settings["method"] in METHODS)
    # Not `Request.checked`, which would add the settings and the ranges of a later release.
    request = Request(
        settings["n_clusters"],
        settings["method"],
        settings["space"],
        int(settings["seed"]),
        dict(settings["method_settings"]),
        TextOptions.checked(**settings["text_settings"]),
        spaces.SpaceOptions.checked(**settings["space_settings"]),
    )
    documents = _documents(members, request.text, n_answers)
    arrays = {
        name[len("space/") : -len(".npy")]: members[name] for name in members if name.startswith("space/")
    }
    space = spaces.restore(arrays)
    _require(
        space.vectors.ndim == 2 and len(space.vectors) == len(documents) and np.isfinite(space.vectors).all()
    )
    names, choice = _names(saved["names"]), saved["count_choice"]
    return Result(
        request,
        documents,
        _indices(members["result/labels.npy"], -1, MOST_NUMBERS, len(documents)),
        names,
        LazySpace(documents, space),
        np.array(saved["history"], dtype=float),
        np.array(saved["mean_history"], dtype=float),
        choice
        and CountChoice(
            tuple(choice["candidates"]),
            tuple(choice["scores"]),
            choice["chosen"],
            tuple(choice["runners_up"]),
        ),
        bool(saved["stopped"]),
    )


def _documents(members: Members, options: TextOptions, n_answers: int) -> Documents:
    texts, notes = _strings(members["documents.json"]), _strings(members["answers.json"]["notes"])
    _require(len(notes) == n_answers)
    vocabulary = Vocabulary.restore(members["vocabulary.json"])
    parts = tuple(members[f"counts/{part}.npy"] for part in ("data", "indices", "indptr"))
    counts = sparse.csr_array(parts, shape=(len(texts), len(vocabulary)))
    counts.check_format(full_check=True)  # compiled code would follow a wrong index out of the array
    row_to_doc = _indices(members["answers/documents.npy"], -1, len(texts), n_answers)
    weights = np.bincount(row_to_doc[row_to_doc >= 0], minlength=len(texts))
    _require(weights.all())
    return Documents(texts, weights, counts, vocabulary, row_to_doc, notes, options)


def _history(saved: dict[str, Any], start: dict[str, Any], result: Result) -> History:
    labels = np.array(result.doc_labels)
    _require(_all_named(labels, result.names) and start["other"] in (None, *result.names))
    edits = []
    for each in saved["edits"]:
        docs, names = _indices(each["docs"], 0, len(labels)), _names(each["names"])
        labels[docs] = to = _indices(each["to"], -1, MOST_NUMBERS, len(docs))
        _require(_all_named(labels, names) and each["other"] in (None, *names))
        edits.append(Edit(str(each["description"]), docs, to, names, frozenset(each["typed"]), each["other"]))
    _require(saved["done"] in range(len(edits) + 1))
    coding = Coding(result.doc_labels, result.names, frozenset(start["typed"]), start["other"])
    return History(coding, edits, int(saved["done"]))


def _all_named(labels: Ints, names: dict[int, str]) -> bool:
    return set(pd.unique(labels).tolist()) - {-1} == names.keys()


def _names(saved: dict[str, str]) -> dict[int, str]:
    return dict(zip(map(int, saved), _strings(list(saved.values())), strict=True))


def _strings(values: Any) -> list[str]:
    _require(isinstance(values, list) and set(map(type, values)) <= {str})
    return values


def _indices(values: Any, low: int, end: int, length: int | None = None) -> Ints:
    array = np.asarray(values)
    _require(array.ndim == 1 and length in (None, len(array)))
    _require(not len(array) or (array.dtype.kind in "iu" and low <= array.min() and array.max() < end))
    return array.astype(np.int64)


def _require(holds: object) -> None:
    if not holds:
        raise ValueError("The parts of the project do not fit each other.")
