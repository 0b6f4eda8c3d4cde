"""What every later stage knows of the user's texts."""

from dataclasses import dataclass

from textswarm.arrays import Ints, Sparse
from textswarm.text.options import TextOptions
from textswarm.text.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Documents:
    """The distinct texts that were not set aside, in an order that does not depend on the user's."""

    texts: list[str]
    weights: Ints  # how many rows each document stands for
    counts: Sparse  # documents by terms, float32
    vocabulary: Vocabulary
    row_to_doc: Ints  # -1 for a row that was set aside
    notes: list[str]  # per row: "" or why it was set aside
    options: TextOptions

    @property
    def language(self) -> str:
        """The code of the main language."""
        return self.vocabulary.languages[0]

    def __len__(self) -> int:
        return len(self.texts)
