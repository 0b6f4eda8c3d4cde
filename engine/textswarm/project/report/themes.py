"""The themes, in the order and with the numbers that a report gives them."""

from dataclasses import dataclass

from textswarm.insight.tree import cluster_groups
from textswarm.insight.verdicts import Verdict, verdicts
from textswarm.project.project import Project
from textswarm.project.report.disclosure import Disclosure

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
    project, names, quotes = disclosure.project, disclosure.names, disclosure.quotes(QUOTES)
    # A verdict's reason may name another theme.
    judged = verdicts(project.current.edited(project.current.doc_labels, names))
    other = project.history.coding().other
    pinned = {project.current.documents.texts[doc] for doc in project.pinned}
    summary = project.summary()
    return [
        Theme(
            cluster,
            number,
            names[cluster],
            rows,
            share,
            [] if cluster == other else disclosure.words[cluster],
            [text if text in pinned else shortened(text, LONGEST_QUOTE) for text in quotes.get(cluster, [])],
            None if cluster == other else judged[cluster],
        )
        for number, (cluster, rows, share) in enumerate(
            zip(summary["cluster"], summary["rows"], summary["share"], strict=True), start=1
        )
    ]


def families_of(project: Project, themes: list[Theme]) -> list[Family]:
    """Related themes together, the largest first, where there are too many to take in one by one."""
    if len(themes) <= MOST_AT_A_GLANCE:
        return []
    memberships, families = project.memberships(), []
    for group in cluster_groups(project.current, FAMILIES):
        if members := [theme for theme in themes if theme.cluster in group.clusters and theme.verdict]:
            rows = memberships[[theme.cluster for theme in members]].any(axis=1).sum()
            families.append(Family(members, int(rows)))
    return sorted(families, key=lambda family: -family.rows)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"
