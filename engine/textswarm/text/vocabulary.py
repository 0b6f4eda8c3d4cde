"""The terms that are counted, and how words map to them."""

from dataclasses import asdict, dataclass
from typing import Any, Self


@dataclass(frozen=True, eq=False)
class Vocabulary:
    terms: list[str]  # one per column of the counts
    spellings: list[str]  # each term as people most often wrote it
    languages: list[str]  # the commonest first

    def __len__(self) -> int:
        return len(self.terms)

    def state(self) -> dict[str, Any]:
        """Plain JSON values."""
        return asdict(self)

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Self:
        return cls(**state)
