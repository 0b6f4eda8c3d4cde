"""A result that can be corrected, with undo and redo."""

import unicodedata
from collections.abc import Iterable
from functools import cached_property
from numbers import Integral
from typing import TypeAlias

import numpy as np

from textswarm.clustering.result import Result
from textswarm.core.arrays import Ints
from textswarm.core.errors import TextswarmError
from textswarm.core.settings import Setting
from textswarm.insight.confidence import one_offs
from textswarm.project import corrections
from textswarm.project.edits import Coding, History
from textswarm.text.selection import Answers

Cluster: TypeAlias = int | str  # its number or its name
Texts: TypeAlias = str | Iterable[str]

PARTS = Setting("parts", "Parts", 2, "How many clusters this one becomes.", low=2, high=20)


class Correctable:
    """Texts are named by their wording, and equal texts always move together."""

    def __init__(self, answers: Answers, result: Result, history: History | None = None) -> None:
        if len(answers.texts) != len(result.labels):
            raise TextswarmError(
                f"The result has {len(result.labels):,} texts and the corpus {len(answers.texts):,}: "
                "cluster the same texts."
            )
        self.answers = answers
        self.result = result  # as the run left it
        self.history = history or History(Coding(result.doc_labels, result.names))
        self.current = result  # with the edits applied
        self._follow_history()

    @property
    def names(self) -> dict[int, str]:
        return dict(self.current.names)

    @property
    def edits(self) -> list[str]:
        """What has been done, in order. `undo` takes back the last."""
        return [edit.description for edit in self.history.edits[: self.history.done]]

    def texts(self, cluster: Cluster | None = None, *, containing: str = "") -> list[str]:
        """The distinct texts of `cluster`, or of all, that hold `containing` in any letter case."""
        docs = self.find(containing)
        if cluster is not None:
            docs = docs[self.current.doc_labels[docs] == self._number(cluster)]
        return [self.result.documents.texts[doc] for doc in docs]

    def rename(self, cluster: Cluster, name: str) -> None:
        number = self._number(cluster)
        after = corrections.renamed(self.history.coding(), number, name)
        self._record(after, f"Rename “{self.current.names[number]}” to “{after.names[number]}”")

    def merge(self, clusters: Iterable[Cluster], *, name: str | None = None) -> int:
        """Returns the number of the merged cluster, which is that of the largest."""
        given = [clusters] if isinstance(clusters, str | int) else clusters
        numbers = sorted(set(map(self._number, given)), key=lambda each: (-self.current.sizes[each], each))
        if len(numbers) < 2:
            raise TextswarmError("A merge needs two clusters or more: choose another one too.")
        after = corrections.merged(self.history.coding(), self.result.documents, numbers, name)
        self._record(after, f"Merge {len(numbers)} clusters into “{after.names[numbers[0]]}”")
        return numbers[0]

    def split(self, cluster: Cluster, *, parts: int = 2) -> list[int]:
        """Returns the numbers of the parts. The largest keeps the cluster's, and any name that was typed."""
        number, unused = self._number(cluster), self.history.unused_number()
        numbers = [number, *range(unused, unused + PARTS.check(parts) - 1)]
        after = corrections.divided(
            self.history.coding(), self.result.documents, self.result.vectors, numbers
        )
        self._record(after, f"Split “{self.current.names[number]}” in {parts}")
        return numbers

    def move(self, texts: Texts, *, to: Cluster) -> None:
        docs, number = self.docs_of(texts), self._number(to)
        after = corrections.moved(self.history.coding(), docs, number)
        self._record(after, f"Move {self._counted(docs)} to “{after.names[number]}”")

    def new_cluster(self, texts: Texts, *, name: str | None = None) -> int:
        docs, number = self.docs_of(texts), self.history.unused_number()
        if not len(docs):
            raise TextswarmError("A new cluster needs at least one text: choose some.")
        after = corrections.gathered(self.history.coding(), self.result.documents, docs, number, name)
        self._record(after, f"Make “{after.names[number]}” from {self._counted(docs)}")
        return number

    def set_aside(self, texts: Texts) -> None:
        """They stay in the table, without a cluster. `move` brings them back."""
        docs = self.docs_of(texts)
        self._record(corrections.moved(self.history.coding(), docs, -1), f"Set aside {self._counted(docs)}")

    def move_to_other(self, texts: Texts | None = None) -> None:
        """Gather `texts`, by default the one-offs that fit no cluster, in a cluster called "Other"."""
        docs = one_offs(self.current) if texts is None else self.docs_of(texts)
        if len(docs):
            after = corrections.with_other(self.history.coding(), docs, self.history.unused_number())
            self._record(after, f"Move {self._counted(docs)} to “{after.names[after.doc_labels[docs[0]]]}”")

    def undo(self) -> None:
        if not self.history.done:
            raise TextswarmError("There is nothing to undo.")
        self.history.done -= 1
        self._follow_history()

    def redo(self) -> None:
        if self.history.done == len(self.history.edits):
            raise TextswarmError("There is nothing to redo.")
        self.history.done += 1
        self._follow_history()

    def find(self, words: str) -> Ints:
        """The documents that hold `words`, whatever the letter case and spacing."""
        wanted = _folded(words)
        return np.flatnonzero([wanted in text for text in self._searchable])

    def docs_of(self, texts: Texts) -> Ints:
        try:
            docs = [self._doc_of[text] for text in ([texts] if isinstance(texts, str) else texts)]
        except KeyError as unknown:
            raise TextswarmError(
                f"{str(unknown.args[0])[:60]!r} is not among the texts that were clustered: "
                "give texts as project.texts() lists them."
            ) from None
        return np.array(list(dict.fromkeys(docs)), dtype=np.int64)

    @cached_property
    def _searchable(self) -> list[str]:
        return [_folded(text) for text in self.result.documents.texts]

    @cached_property
    def _doc_of(self) -> dict[str, int]:
        documents = self.result.documents
        written = zip(self.answers.texts, documents.row_to_doc.tolist(), strict=True)
        return {text: doc for text, doc in written if doc >= 0} | {
            text: doc for doc, text in enumerate(documents.texts)
        }

    def _number(self, cluster: Cluster) -> int:
        names = self.current.names
        number = (
            {name: key for key, name in names.items()}.get(cluster) if isinstance(cluster, str) else cluster
        )
        if not isinstance(number, Integral) or int(number) not in names:
            raise TextswarmError(f"There is no cluster {cluster!r}: give the number or the name of one.")
        return int(number)

    def _counted(self, docs: Ints) -> str:
        count = int(self.result.documents.weights[docs].sum())
        return f"{count:,} {'text' if count == 1 else 'texts'}"

    def _record(self, after: Coding, description: str) -> None:
        self.history.record(after, description)
        self._follow_history()

    def _follow_history(self) -> None:
        coding = self.history.coding()
        self.other = coding.other
        self.current = (
            self.result.edited(coding.doc_labels, coding.names) if self.history.done else self.result
        )


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
