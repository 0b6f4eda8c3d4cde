"""Label-free measures, the profile, flows, and tables as LaTeX and HTML."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import silhouette_score

from textswarm.comparing import flows, formats
from textswarm.comparing.classes import Classes
from textswarm.comparing.label_free import agreement, coherence, silhouette, stability
from textswarm.comparing.profile import profile
from textswarm.text import TextOptions, prepare


def documents_of(*texts):
    return prepare(list(texts), TextOptions.checked(pretokenized=True))


def test_silhouette_is_scikit_learns_over_the_rows():
    documents = documents_of("a b", "a b", "a c", "d e", "d f", "d a", "")
    vectors = documents.counts / np.float32(2**0.5)
    labels = np.array([0, 0, 0, 1, 1, 1, -1])
    expected = silhouette_score(vectors.toarray()[documents.row_to_doc[:6]], labels[:6], metric="cosine")
    assert silhouette(vectors, documents, labels) == pytest.approx(expected, abs=1e-5)


def test_coherence_rewards_words_that_share_texts():
    documents = documents_of("a b", "b a", "c d", "d c")
    by_topic = np.array(["a" in text for text in documents.texts], int)
    assert coherence(documents, by_topic) == pytest.approx(1)
    assert coherence(documents, np.zeros(4, int)) == pytest.approx((2 - 4) / 6)


def test_agreement_ignores_numbering_and_texts_set_aside():
    first, renumbered, crossed = np.array([[0, 0, 1, 1, -1], [5, 5, 2, 2, 2], [0, 1, 0, 1, 0]])
    assert agreement(first, renumbered) == 1
    assert stability([renumbered, first, crossed]) == pytest.approx((1 - 0.5) / 2)
    assert np.isnan(stability([first]))


def test_profile_and_relative_hardness():
    documents = documents_of("a b b", "a b b", "b c", "c d", "x", "")
    figures = profile(documents, Classes.checked([1, 1, 1, 2, 3, 3], 6))
    assert [figures[name] for name in ("classes", "texts", "set aside", "terms", "vocabulary")] == [
        3,
        6,
        1,
        11,
        5,
    ]
    assert figures["terms per text"] == 2.2
    assert figures["Relative Hardness"] == round((1 / 4 + 0 + 0) / 3, 3)
    assert "Relative Hardness" not in profile(documents, None)


def test_flows_count_every_text():
    left = Classes(np.array([1, 1, 1, 0, 0, -1]), {0: "small", 1: "large"})
    right = Classes(np.array([7, 7, 3, 3, 3, 3]), {3: "p", 7: "q"})
    moved = flows.flows_between(left, right)
    assert (list(moved.left.values()), list(moved.right.values())) == (
        ["large", "small", "(none)"],
        ["q", "p"],
    )
    assert moved.counts.tolist() == [[2, 1], [0, 2], [0, 1]]


def test_flows_pool_small_clusters():
    many = Classes(np.arange(40).repeat(np.arange(40, 0, -1)), dict(enumerate(map(str, range(40)))))
    moved = flows.flows_between(many, many)
    assert moved.left[flows.POOLED] == "26 smaller ones"
    assert moved.counts.trace() == len(many.labels)


def test_latex_escapes_text():
    table = pd.DataFrame({"a_b": ["[1] 50% & $5", None], "F": [0.5, np.nan]})
    lines = formats.latex(table, "\\input{x}\n\n#^~").splitlines()
    assert r"\caption{\textbackslash{}input\{x\} \#\textasciicircum{}\textasciitilde{}}" in lines
    assert {r"\begin{tabular}{lr}", r"a\_b & F \\", r"{[}1] 50\% \& \$5 & 0.500 \\", r" &  \\"} <= set(lines)


def test_the_web_page_escapes_text():
    page = formats.web_page("<b>{0}", ["<b>"], {"<b>": pd.DataFrame({"<b>": ["<b>" + "long " * 30 + "end"]})})
    assert "<b>" not in page
    assert "long end" in page
