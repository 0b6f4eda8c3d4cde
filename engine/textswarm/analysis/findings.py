"""An analysis as corrected, with the user's choices of what to show. Every table and report reads this."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import pandas as pd

from textswarm.analysis.analysis import Analysis
from textswarm.analysis.quotes import typical_mentions
from textswarm.analysis.rows import BASES, Base
from textswarm.core.arrays import Floats
from textswarm.core.settings import Setting
from textswarm.insight.examples import typical_texts
from textswarm.insight.profiles import WORDS, quotable
from textswarm.insight.verdicts import UNCHECKED, Verdict, by_agreement, verdicts
from textswarm.spaces.encoder import ModelUnavailable
from textswarm.themes.codebook import Theme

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

    def verdicts(self) -> dict[int, Verdict]:
        """A theme that the user made or taught is judged by their answers, and a cluster by resampling."""
        analysis = self.analysis
        codebook, coding = analysis.state
        judged = (
            {} if analysis.is_coded or not analysis.partition.names else dict(verdicts(analysis.partition))
        )
        sizes = Counter(coding.theme.tolist())
        for theme, confirmed in Counter(coding.theme[coding.confirmed[coding.doc]].tolist()).items():
            if theme in judged and 2 * confirmed > sizes[theme]:
                judged[theme] = UNCHECKED
        judged |= {theme.id: UNCHECKED for theme in codebook if theme.made_by_user and not analysis.is_coded}
        agreement = self.agreement()
        if agreement is not None:
            measured = zip(codebook.ids, agreement.iloc[1:].itertuples(), strict=True)
            judged |= {
                theme: by_agreement(row.kappa, row.kappa_low, row.kappa_high)
                for theme, row in measured
                if pd.notna(row.kappa)
            }
        return {theme: verdict for theme, verdict in judged.items() if not codebook[theme].catch_all}

    def agreement(self) -> pd.DataFrame | None:
        """None for a project that was never taught, and on a machine that lacks the project's model."""
        with suppress(ModelUnavailable):
            return self.analysis.agreement if self.analysis.is_taught else None
        return None

    def pinned_in(self, theme: int) -> list[int]:
        family = set(self.analysis.codebook.family(theme))
        return [doc for doc in self.pinned if not family.isdisjoint(self.analysis.coding.themes_of(doc))]

    def quoted(self, n: int) -> dict[int, list[int]]:
        """For each theme all its pinned documents, then typical ones up to `n`. Never a hidden one."""
        analysis, hidden = self.analysis, set(self.hidden)
        if analysis.is_coded:
            typical = typical_mentions(analysis, n + len(hidden))
        else:
            most_hidden = (
                pd.Series(analysis.coding.main[list(hidden)]).value_counts().to_numpy().max(initial=0)
            )
            typical = typical_texts(analysis.partition, n + int(most_hidden))
        return {
            theme: quotable(typical.get(theme, []), self.pinned_in(theme), hidden, n)
            for theme in analysis.codebook.ids
        }

    def summary(self) -> pd.DataFrame:
        themes, rows, base = self.ranking(), self.analysis.rows, self.base
        judged, words = self.verdicts(), self.analysis.worded_codebook()
        table = pd.DataFrame(
            {
                "cluster": [theme.id for theme in themes],
                "name": [theme.name for theme in themes],
                "rows": [rows.sizes[theme.id] for theme in themes],
                "share": [base.share(rows.sizes[theme.id]) for theme in themes],
                "base": base.size,
                "verdict": [judged[theme.id].word if theme.id in judged else "" for theme in themes],
                "words": [", ".join(words[theme.id].words[:WORDS]) for theme in themes],
            }
        )
        if self.analysis.is_coded:
            table.insert(2, "parent", [rows.names.get(theme.parent, "") for theme in themes])  # type: ignore[arg-type]
        return table.join(rows.theme_tones, on="cluster") if themes else table
