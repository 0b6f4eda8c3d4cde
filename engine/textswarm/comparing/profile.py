"""A corpus in figures, as in the CLUDIPSO* paper's Table 1."""

import numpy as np

from textswarm.comparing.classes import Classes
from textswarm.core.arrays import group_sums
from textswarm.text import Documents

PROFILE = {
    "size (KB)": "The texts as UTF-8, without those set aside.",
    "classes": "How many different labels there are.",
    "texts": "Every row, with or without usable words.",
    "set aside": "Rows that no method is given, such as empty ones.",
    "terms": "Words in all, once stop words are removed.",
    "vocabulary": "Different terms.",
    "terms per text": "The mean, over the texts in use.",
    "Relative Hardness": "How much the classes' vocabularies overlap: 0 not at all, 1 wholly.",
}


def profile(documents: Documents, classes: Classes | None) -> dict[str, float]:
    weights = documents.weights
    terms = int(weights @ documents.counts.sum(axis=1))
    n_bytes = int(weights @ [len(text.encode(errors="replace")) for text in documents.texts])
    figures = {
        "size (KB)": round(n_bytes / 1024),
        "texts": len(documents.row_to_doc),
        "set aside": int((documents.row_to_doc < 0).sum()),
        "terms": terms,
        "vocabulary": len(np.unique(documents.counts.indices)),
        "terms per text": round(terms / int(weights.sum()), 2),
    }
    if classes:
        figures["classes"] = len(classes.names)
        figures["Relative Hardness"] = round(relative_hardness(documents, classes), 3)
    return {name: figures[name] for name in PROFILE if name in figures}


def relative_hardness(documents: Documents, classes: Classes) -> float:
    """The mean Jaccard overlap between the vocabularies of each two classes."""
    rows = np.flatnonzero((documents.row_to_doc >= 0) & (classes.labels >= 0))
    counts = documents.counts[documents.row_to_doc[rows]]
    used = group_sums(counts, classes.labels[rows], len(classes.names), np.ones(len(rows))).sign()
    shared = (used @ used.T).toarray().astype(float)
    a, b = np.triu_indices(len(shared), 1)
    return float(np.mean(shared[a, b] / np.maximum(shared[a, a] + shared[b, b] - shared[a, b], 1)))
