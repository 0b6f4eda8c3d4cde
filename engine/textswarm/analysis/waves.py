"""A later wave of a study, added to the earlier ones, and the themes that are new in it."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from textswarm.analysis import labelling
from textswarm.analysis.analysis import Analysis
from textswarm.core.errors import SettingError, TextswarmError
from textswarm.core.progress import Progress, silent
from textswarm.insight import chance
from textswarm.tables.reading import Corpus
from textswarm.tables.reading.grid import as_strings, unused_name
from textswarm.tables.study import MOST_WAVES, Study
from textswarm.text import prepare
from textswarm.themes.codebook import LONGEST_NAME, Codebook, Theme
from textswarm.themes.naming import name_clusters
from textswarm.themes.naming.words import is_vague

MOST_NEW_THEMES = 6
# A word is new if so many texts have it, so many times as often as before, and so unlikely by chance.
_LEAST_USES, _TIMES_AS_OFTEN, _CHANCE = 4, 4, 0.01
_TOGETHER = 0.3  # of the texts of the rarer of two new words: if so many have both, they are one theme
_MOST_NEW_WORDS, _WORDS_OF_A_RULE = 200, 3


def with_wave(
    earlier: Analysis, wave: Corpus, name: str, first_name: str, progress: Progress = silent
) -> Analysis:
    """The earlier rows keep their themes, and the wave's are labelled by all that those taught."""
    table, study = earlier.corpus.table, earlier.study
    if not study.wave_column:
        first = _free_name(first_name or "Wave 1", ())
        study = replace(study, wave_column=unused_name("wave", table.columns), waves=(first,))
        table = table.assign(**{study.wave_column: first})
    later = replace(wave, table=_aligned(wave, earlier), text_columns=earlier.corpus.text_columns)
    own = later.table[study.wave_column].unique().tolist() if study.wave_column in later.table else []
    name = _free_name(
        name or (own[0] if len(own) == 1 else "") or f"Wave {len(study.waves) + 1}", study.waves
    )
    if set(own) - {name, ""}:  # the file's own cells are kept, under another header
        spare = unused_name(study.wave_column, table.columns.union(later.table.columns))
        later = replace(later, table=later.table.rename(columns={study.wave_column: spare}))
    study = replace(study, waves=(*study.waves, name), added=(*study.added, (*wave.sources, wave.name)[0]))
    if len(study.waves) > MOST_WAVES:
        raise SettingError(f"A project holds at most {MOST_WAVES} waves: label this file instead.")
    _check_alone(later, earlier, study)
    both = pd.concat([table, later.table.assign(**{study.wave_column: name})], ignore_index=True)
    notices = (*earlier.corpus.notices, *(f"{name}: {notice}" for notice in wave.notices))
    corpus = replace(earlier.corpus, table=as_strings(both), notices=notices)
    labelled = labelling.label(earlier, corpus, earlier.selection, progress=progress)
    run = replace(labelled.run, history=earlier.run.history, mean_history=earlier.run.mean_history)
    return replace(labelled, run=run, origin=earlier.origin).with_study(study)


def _free_name(name: object, taken: tuple[str, ...]) -> str:
    name = " ".join(str(name).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise SettingError(f"A wave's name needs from 1 to {LONGEST_NAME} characters: type another.")
    if name.casefold() in map(str.casefold, taken):
        raise SettingError(f"There is already a wave called “{name}”: give this one another name.")
    return name


def _aligned(wave: Corpus, earlier: Analysis) -> pd.DataFrame:
    """The wave's table, with its columns spelt as before and its texts in the earlier text column."""
    spelt = {" ".join(name.split()).casefold(): name for name in earlier.corpus.table.columns}
    names = {name: spelt.get(" ".join(name.split()).casefold(), name) for name in wave.table.columns}
    table = wave.table.rename(columns=names) if len(set(names.values())) == len(names) else wave.table
    own, first = [names[name] for name in wave.text_columns], earlier.corpus.text_columns
    if own == list(first):
        return table
    spare = {name: unused_name(name, table.columns) for name in first if name in table and name not in own}
    table = table.drop(columns=own, errors="ignore").rename(columns=spare)
    return table.assign(**dict.fromkeys(first, "") | {first[0]: wave.texts})


def _check_alone(later: Corpus, earlier: Analysis, study: Study) -> None:
    """Before the long work, and so that a message counts rows as the wave's own file does."""
    selection = earlier.selection
    needed = {study.weight_column: "weights", study.id_column: "ids"}
    needed |= dict.fromkeys(selection.stack, "further answers") | {
        each.column: "filter" for each in selection.filters
    }
    for column, use in needed.items():
        if column and earlier.corpus.column(column) not in later.table:
            raise TextswarmError(
                f"{later.name} has no column “{column}”, which the project has for its {use}: "
                "give the column that name in the file."
            )
    answers = selection.apply(later, earlier.run.request.text)
    if not any(map(str.strip, answers.texts)):
        raise TextswarmError(f"{later.name} has no text to add: choose a column that has words.")
    answers.units(later, replace(study, wave_column="", waves=()))


def new_themes(analysis: Analysis, first_id: int) -> Codebook:
    """Themes for the words that the latest wave uses and the earlier ones hardly did.

    Each has those words as its rule. The texts are read afresh, since the project knows only the words of
    its first wave.
    """
    study, documents, codebook = analysis.study, analysis.documents, analysis.worded_codebook()
    wave = study.wave_of_rows(analysis.corpus.table)[analysis.answers.rows]
    fresh = prepare(documents.texts, documents.options, need_words=False)
    doc_of_answer = np.append(fresh.row_to_doc, -1)[documents.row_to_doc]
    is_last = wave == len(study.waves) - 1
    now, before = (
        np.setdiff1d(doc_of_answer[answers], [-1]) for answers in (is_last, ~is_last & (wave >= 0))
    )
    if not (len(now) and len(before)):
        return Codebook()
    holding = fresh.counts.sign()
    uses, earlier_uses = (holding[docs].sum(axis=0).astype(int) for docs in (now, before))
    is_new = (uses >= _LEAST_USES) & (uses / len(now) >= _TIMES_AS_OFTEN * earlier_uses / len(before))
    known = " ".join(word for theme in codebook for word in (theme.name, *theme.words, *theme.rule))
    is_new[[column for _, column in fresh.words_of(known)]] = False
    terms = np.flatnonzero(is_new)
    chances = chance.difference_test(uses[terms], len(now), earlier_uses[terms], len(before))
    risen = [term for term in terms[chances <= _CHANCE] if not is_vague(fresh.vocabulary.spellings[term])]
    terms = np.array(sorted(risen, key=lambda term: -uses[term])[:_MOST_NEW_WORDS], int)
    if not len(terms):
        return Codebook()

    held = holding[now][:, terms]
    overlaps = (held.T @ held).toarray() / np.minimum.outer(uses[terms], uses[terms])
    groups = sparse.csgraph.connected_components(overlaps >= _TOGETHER)[
        1
    ]  # numbered by their commonest words
    labels = np.full(len(fresh), -1)
    for group in reversed(range(min(groups.max() + 1, MOST_NEW_THEMES))):
        labels[now[held[:, groups == group].sum(axis=1) > 0]] = group
    themes = []
    for group, name in name_clusters(fresh, labels).items():
        words = tuple(fresh.vocabulary.spellings[term] for term in terms[groups == group])
        themes.append(Theme(first_id + group, name, words=words[:10], rule=words[:_WORDS_OF_A_RULE]))
    return Codebook(tuple(themes))
