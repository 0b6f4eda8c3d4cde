"""From word communities to a codebook's shape, with no twins, no ragbags and no strangers in a family."""

from typing import TypeAlias

import numpy as np

from textswarm.coding.communities import Partings, communities
from textswarm.coding.word_groups import WordGroup, WordGroups

MOST_THEMES, MOST_AT_TOP, USUAL_AT_TOP = 50, 15, 12
THEMES_PER_ROOT = 1.2  # of the number of passages
TWINS = 0.8  # the cosine between two themes' centres from which they are one theme
STRANGERS = 0.15  # and below which a sub-theme does not belong with its siblings
LEAST_PASSAGES = 4  # of a sub-theme
LEAST_NAME_WORTH = 0.25  # of a theme that is not a ragbag
GOOD_NAME = 0.6  # of the worth of the best
SPARE = 0.4  # the most extra themes that are tried, as a share, since tidying takes some away

Family: TypeAlias = list[WordGroup]  # the sub-themes, or the one theme that has none


def flat_themes(groups: WordGroups, n_themes: int) -> list[Family]:
    return [[groups.of(part)] for part in communities(groups.words.vectors, groups.words.weights, n_themes)]


def counted_themes(groups: WordGroups, n_themes: int) -> list[Family]:
    """As many as were asked for, so nothing is tidied away."""
    if n_themes <= MOST_AT_TOP:
        return flat_themes(groups, n_themes)
    partings = Partings.of(groups.words.vectors, groups.words.weights, max(USUAL_AT_TOP, n_themes // 5))
    return [[groups.of(part) for part in family] for family in partings.best(n_themes)]


def natural_themes(groups: WordGroups) -> list[Family]:
    """As many as the texts bear out, up to a limit that grows with them."""
    most = min(MOST_THEMES, max(3, round(THEMES_PER_ROOT * np.sqrt(groups.row_weights.sum()))))
    partings = Partings.of(groups.words.vectors, groups.words.weights, min(USUAL_AT_TOP, most))
    partings = partings.only(lambda parts: _are_distinct([groups.of(part) for part in parts]))
    for n_tried in range(round(most * (1 + SPARE)), 0, -1):
        found = [[groups.of(part) for part in family] for family in partings.best(n_tried)]
        found = _without_strangers(_without_twins(_without_ragbags(found), groups), groups)
        if sum(len(family) + (len(family) > 1) for family in found) <= most:
            break
    return found


def _are_distinct(parts: list[WordGroup]) -> bool:
    centres = np.array([part.centre for part in parts])
    return np.triu(centres @ centres.T, 1).max() < TWINS


def _without_ragbags(found: list[Family]) -> list[Family]:
    """Words that no name speaks for have no subject in common. They stay only if there is nothing else."""

    def is_theme(part: WordGroup, family: Family) -> bool:
        is_large = len(family) == 1 or part.size >= LEAST_PASSAGES
        return is_large and part.suggestions[0].worth >= LEAST_NAME_WORTH

    kept = [[part for part in family if is_theme(part, family)] for family in found]
    return [family for family in kept if family] or found


def _without_twins(found: list[Family], groups: WordGroups) -> list[Family]:
    """A theme joins a heavier one that has nearly the same passages, or that all its good names suit."""
    parts = sorted((part for family in found for part in family), key=lambda part: -part.weight)
    twins: dict[WordGroup, list[WordGroup]] = {}
    for part in parts:
        alike = (
            heavier
            for heavier in twins
            if part.centre @ heavier.centre >= TWINS or _good_names(part) <= _good_names(heavier)
        )
        twins.setdefault(next(alike, part), []).append(part)
    merged = [[groups.joining(twins[part]) for part in family if part in twins] for family in found]
    return [family for family in merged if family]


def _good_names(part: WordGroup) -> set[str]:
    whole = [each for each in part.suggestions if not each.halves]
    return {each.name.casefold() for each in whole if each.worth >= GOOD_NAME * whole[0].worth}


def _without_strangers(found: list[Family], groups: WordGroups) -> list[Family]:
    """The sub-themes least like their siblings move to the top, while there is room."""
    while len(found) < MOST_AT_TOP:
        likeness = {
            part: float(part.centre @ groups.joining([other for other in family if other is not part]).centre)
            for family in found
            for part in family
            if len(family) > 1
        }
        stranger = min(likeness, key=likeness.__getitem__, default=None)
        if stranger is None or likeness[stranger] >= STRANGERS:
            break
        found = [*([part for part in family if part is not stranger] for family in found), [stranger]]
    return found
