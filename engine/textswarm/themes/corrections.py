"""What each correction does to a codebook and a coding. A name that the user typed is never replaced."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from textswarm.core.arrays import Floats, Ints
from textswarm.core.errors import TextswarmError
from textswarm.text import Documents
from textswarm.themes.codebook import Codebook, Theme
from textswarm.themes.coding import Coding, Status
from textswarm.themes.edits import State
from textswarm.themes.naming import name_clusters

OTHER = "Other"
NEW_MENTION = 0.6  # the strength of one without evidence, which is sure but makes no good quote


def with_theme(state: State, theme: Theme) -> State:
    return State(state.codebook.with_themes(theme), state.coding)


def renamed(state: State, theme: int, name: str, noun: str) -> State:
    name = state.codebook.checked_name(name, theme, noun)
    return with_theme(state, replace(state.codebook[theme], name=name, named_by_user=True))


def moved(state: State, docs: Ints, to: ArrayLike, status: Status | None = None) -> State:
    """Each of `docs` has the theme `to` and no other, or with -1 none."""
    coding, themes = state.coding, np.broadcast_to(to, len(docs))
    placed = docs[themes >= 0]
    given = Coding.of(
        len(coding), placed, themes[themes >= 0], status=coding.status if status is None else status
    )
    return State(state.codebook, coding.updated(docs, given))


def answered(state: State, answers: Mapping[int, frozenset[int]]) -> State:
    """Each of these documents is confirmed with just these themes. One that it had keeps its evidence."""
    codebook, coding = state
    pairs = [
        (doc, theme)
        for doc, themes in answers.items()
        for theme in themes - {codebook[each].parent for each in themes}
    ]
    docs, themes = np.array(pairs, np.int64).reshape(-1, 2).T
    given = Coding.of(len(coding), docs, themes, strength=NEW_MENTION)
    kept = coding.only(coding.among(given))
    both = Coding.joined([kept, given.only(~given.among(kept))], np.full(len(coding), Status.CONFIRMED))
    return State(codebook, coding.updated(np.array(list(answers), np.int64), both))


def without_emptied(before: State, after: State) -> State:
    """A cluster that loses its last text is gone, unless it is a parent or has a rule to find more by."""
    emptied = np.setdiff1d(before.coding.theme, after.coding.theme).tolist()
    codebook = after.codebook
    gone = [
        each for each in emptied if each in codebook and not (codebook[each].rule or codebook.children(each))
    ]
    return State(codebook.without(gone), after.coding)


def merged(state: State, themes: Sequence[int]) -> State:
    """All become the first of `themes`, which takes their children, their words and any typed names."""
    codebook, coding = state
    parts, kept = [codebook[theme] for theme in themes], themes[0]
    children = [child for child in codebook if child.parent in themes and child.id not in themes]
    parent = None if children or parts[0].parent in themes else parts[0].parent
    lists = {
        name: tuple(dict.fromkeys(chain.from_iterable(getattr(part, name) for part in parts)))
        for name in ("words", "examples", "rule", "signatures")
    }
    codebook = codebook.without(themes[1:])
    typed = " + ".join(part.name for part in parts if part.named_by_user)
    name = codebook.free_name(typed, kept) if typed else parts[0].name
    whole = replace(parts[0], name=name, named_by_user=bool(typed), parent=parent, **lists)  # type: ignore[arg-type]
    codebook = codebook.with_themes(whole, *(replace(child, parent=kept) for child in children))
    mentions = replace(coding, theme=np.where(np.isin(coding.theme, themes), kept, coding.theme))
    return State(codebook, Coding.joined([mentions], coding.status))


def deleted(state: State, theme: int) -> State:
    """Its children stay, at the top."""
    return State(state.codebook.without([theme]), state.coding.only(state.coding.theme != theme))


def placed_under(state: State, theme: int, parent: int | None) -> State:
    codebook = state.codebook
    if parent is not None and (parent == theme or codebook[parent].parent is not None):
        raise TextswarmError(
            f"“{codebook[parent].name}” cannot be its parent: choose another theme at the top."
        )
    if parent is not None and codebook.children(theme):
        raise TextswarmError(
            f"“{codebook[theme].name}” has sub-themes, and there are only two levels: move those first."
        )
    return with_theme(state, replace(codebook[theme], parent=parent))


def other_theme(state: State, unused: int) -> Theme:
    """The theme for one-offs, which the user may already have called "Other"."""
    known = chain(
        (theme for theme in state.codebook if theme.catch_all),
        (theme for theme in state.codebook if theme.name.casefold() == OTHER.casefold()),
    )
    return replace(next(known, Theme(unused, OTHER)), catch_all=True)


def divided(state: State, documents: Documents, vectors: Floats, ids: Sequence[int]) -> State:
    """Cluster `ids[0]` is cut into a part for each id, the largest first."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    docs = np.flatnonzero(state.coding.main == ids[0])
    too_alike = TextswarmError(
        f"This cluster has too few different texts for {len(ids)} parts: ask for fewer, or move texts."
    )
    if len(docs) < len(ids):
        raise too_alike
    weights = documents.weights[docs]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        parts = KMeans(len(ids), n_init=10, random_state=0).fit_predict(vectors[docs], sample_weight=weights)
    sizes = np.bincount(parts, weights, minlength=len(ids))
    if not sizes.all():
        raise too_alike
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    for part in ids[1:]:
        state = with_theme(state, Theme(part, "", state.codebook[ids[0]].parent))
    return named(moved(state, docs, np.array(ids)[rank[parts]]), documents, ids)


def regrouped(state: State, documents: Documents, labels: Ints) -> State:
    """Every text that was not set aside takes its label.

    A typed name goes to the new cluster that shares most of its own texts and of the old one's, if any does.
    """
    codebook, coding = state
    labels, weights = np.where(coding.aside, -1, labels).astype(np.int64), documents.weights
    names = name_clusters(documents, labels)
    after = Codebook(tuple(Theme(cluster, name) for cluster, name in sorted(names.items())))
    for theme in codebook:
        if theme.named_by_user and (own := coding.main == theme.id).any():
            shared = np.bincount(labels[own], weights[own])
            heir = int(shared.argmax())
            if 2 * shared[heir] > max(weights[own].sum(), weights[labels == heir].sum()):
                name = after.free_name(theme.name, heir)
                after = after.with_themes(
                    Theme(heir, name, description=theme.description, named_by_user=True)
                )
    status = np.where(coding.aside, coding.status, Status.OPEN).astype(np.int8)
    return State(after, replace(Coding.partition(labels), status=status))


def named(state: State, documents: Documents, ids: Iterable[int]) -> State:
    """Find names for those of these clusters whose name is ours to choose."""
    found, codebook = name_clusters(documents, state.coding.main), state.codebook
    themes = [codebook[each] for each in ids if each in found]
    ours = [theme for theme in themes if not (theme.named_by_user or theme.catch_all)]
    codebook = codebook.with_themes(*(replace(theme, name="") for theme in ours))
    for theme in ours:
        description = "" if theme.named_by_model else theme.description
        codebook = codebook.with_themes(
            replace(
                theme,
                name=codebook.free_name(found[theme.id], theme.id),
                description=description,
                named_by_model=False,
            )
        )
    return State(codebook, state.coding)
