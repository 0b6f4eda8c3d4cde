"""The themes, in the order and with the numbers that a report gives them."""

from dataclasses import dataclass, replace

from textswarm.analysis.findings import Findings
from textswarm.core.wording import shortened
from textswarm.export.report.disclosure import Disclosure
from textswarm.insight.tree import cluster_groups
from textswarm.insight.verdicts import Verdict

QUOTES = 3
MOST_AT_A_GLANCE = 24
FAMILIES = 10
LONGEST_QUOTE = 600  # characters


@dataclass(frozen=True)
class Theme:
    cluster: int
    number: int  # from 1, by falling size
    name: str
    rows: int
    share: float
    words: list[str]
    quotes: list[str]
    verdict: Verdict | None  # None for the one-offs, which claim to be no theme


@dataclass(frozen=True)
class Family:
    themes: list[Theme]
    rows: int  # that raise any of them


def themes_of(disclosure: Disclosure) -> list[Theme]:
    findings, names, quoted = disclosure.findings, disclosure.names, disclosure.quoted(QUOTES)
    analysis, texts = findings.analysis, findings.analysis.documents.texts
    # A verdict's reason may name another theme.
    shown = analysis.codebook.with_themes(
        *(replace(theme, name=names[theme.id]) for theme in analysis.codebook)
    )
    judged = replace(findings, analysis=replace(analysis, codebook=shown)).verdicts()
    return [
        Theme(
            theme.id,
            number,
            names[theme.id],
            analysis.rows.sizes[theme.id],
            findings.base.share(analysis.rows.sizes[theme.id]),
            [] if theme.catch_all else disclosure.words.get(theme.id, []),
            [
                texts[doc] if doc in findings.pinned else shortened(texts[doc], LONGEST_QUOTE)
                for doc in quoted.get(theme.id, [])
            ],
            judged.get(theme.id),
        )
        for number, theme in enumerate(findings.ranking(), start=1)
    ]


def families_of(findings: Findings, themes: list[Theme]) -> list[Family]:
    """Related themes together, the largest first, where there are too many to take in one by one."""
    if len(themes) <= MOST_AT_A_GLANCE:
        return []
    memberships, families = findings.analysis.rows.memberships(), []
    for group in cluster_groups(findings.analysis.partition, FAMILIES):
        if members := [theme for theme in themes if theme.cluster in group.clusters and theme.verdict]:
            rows = memberships[[theme.cluster for theme in members]].any(axis=1).sum()
            families.append(Family(members, int(rows)))
    return sorted(families, key=lambda family: -family.rows)
