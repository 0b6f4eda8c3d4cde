"""An analysis as corrected, with the user's choices of what to show. Every table and report reads this."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from textswarm.analysis.analysis import Analysis
from textswarm.analysis.rows import BASES, Base
from textswarm.core.arrays import Floats
from textswarm.core.settings import Setting
from textswarm.insight.examples import typical_texts
from textswarm.insight.profiles import WORDS, quotable
from textswarm.insight.verdicts import Verdict, verdicts
from textswarm.themes.codebook import Theme
from textswarm.themes.naming import top_words

SHARE_OF = Setting(
    "share_of", "Shares are of", "answered", "The base of every percentage.", choices=(*BASES,)
)


@dataclass(frozen=True, eq=False)
class Findings:
    analysis: Analysis
    n_edits: int = 0
    share_of: str = SHARE_OF.default
    pinned: Sequence[int] = ()  # documents that are always quoted
    hidden: Sequence[int] = ()  # and those that never are
    coordinates: Floats | None = None  # each document's place on the map, once that is drawn

    @property
    def base(self) -> Base:
        return self.analysis.rows.base(SHARE_OF.check(self.share_of))

    def ranking(self) -> list[Theme]:
        """The themes, the largest first and "Other" last, with each one's children after it."""
        codebook, sizes = self.analysis.codebook, self.analysis.rows.sizes

        def ranked(parent: int | None) -> list[Theme]:
            return sorted(
                codebook.children(parent), key=lambda each: (each.catch_all, -sizes[each.id], each.id)
            )

        return [theme for top in ranked(None) for theme in (top, *ranked(top.id))]

    def words(self) -> dict[int, list[str]]:
        """Each theme's typical words."""
        analysis = self.analysis
        found = top_words(analysis.documents, analysis.coding.main, WORDS)
        return {theme.id: list(theme.words[:WORDS]) or found.get(theme.id, []) for theme in analysis.codebook}

    def verdicts(self) -> dict[int, Verdict]:
        """Of the themes that can have one."""
        analysis = self.analysis
        judged = verdicts(analysis.partition) if analysis.partition.names else {}
        return {theme: verdict for theme, verdict in judged.items() if not analysis.codebook[theme].catch_all}

    def pinned_in(self, theme: int) -> list[int]:
        family = set(self.analysis.codebook.family(theme))
        return [doc for doc in self.pinned if not family.isdisjoint(self.analysis.coding.themes_of(doc))]

    def quoted(self, n: int) -> dict[int, list[int]]:
        """For each theme all its pinned documents, then typical ones up to `n`. Never a hidden one."""
        analysis, hidden = self.analysis, set(self.hidden)
        most_hidden = pd.Series(analysis.coding.main[list(hidden)]).value_counts().to_numpy().max(initial=0)
        typical = typical_texts(analysis.partition, n + int(most_hidden))
        return {
            theme: quotable(typical.get(theme, []), self.pinned_in(theme), hidden, n)
            for theme in analysis.codebook.ids
        }

    def summary(self) -> pd.DataFrame:
        themes, rows, base = self.ranking(), self.analysis.rows, self.base
        judged, words = self.verdicts(), self.words()
        table = pd.DataFrame(
            {
                "cluster": [theme.id for theme in themes],
                "name": [theme.name for theme in themes],
                "rows": [rows.sizes[theme.id] for theme in themes],
                "share": [base.share(rows.sizes[theme.id]) for theme in themes],
                "base": base.size,
                "verdict": [judged[theme.id].word if theme.id in judged else "" for theme in themes],
                "words": [", ".join(words[theme.id]) for theme in themes],
            }
        )
        return table.join(rows.theme_tones, on="cluster") if themes else table
