"""Whether texts look like feedback with several themes each, or like headlines and tickets with one."""

import numpy as np

from textswarm.coding.clauses import clause_spans
from textswarm.core.arrays import weighted_sample
from textswarm.core.wording import percent
from textswarm.text import Documents
from textswarm.text.pieces import words_in
from textswarm.text.stop_words import word_set

MOST_READ = 400  # texts
MOST_CHARACTERS = 1_000  # of each
SEVERAL_PARTS, OPINIONS = 0.3, 0.3  # the shares of texts from which they are taken for feedback

_JUDGEMENTS = word_set("""
    amazing annoying awesome awful bad brilliant clean comfortable confusing delicious difficult dirty
    disappointed disappointing easy enjoyed excellent expensive fantastic friendly frustrating good great
    happy hard hate helpful horrible kind love loved lovely nice perfect pleasant polite poor recommend rude
    slow terrible unhelpful very wish wonderful worst
    lekker lekkere goed goede heerlijk heerlijke slecht slechte vriendelijk vriendelijke gezellig zeer
    bueno buena buen malo mala excelente amable muy    bon bonne mauvais agréable très
    gut gute schlecht freundlich lecker sehr    buono buona ottimo ottima gentile molto
    bom boa ótimo ruim muito    хорошо хороший отличный плохо очень    很 不错 非常 満足 とても
""")


def several_themes(documents: Documents) -> tuple[bool, str]:
    """The answer, and the reason in one sentence. It reads a few hundred texts, with no model."""
    if not len(documents):
        return False, "There are no texts to judge by."
    docs = weighted_sample(documents.weights, MOST_READ, np.random.default_rng(0))
    texts = [documents.texts[doc][:MOST_CHARACTERS] for doc in docs]
    in_parts = float(np.mean([len(clause_spans(text)) > 1 for text in texts]))
    judging = float(np.mean([not _JUDGEMENTS.isdisjoint(words_in(text)) for text in texts]))
    if in_parts < SEVERAL_PARTS:
        return (
            False,
            f"{percent(1 - in_parts)} of these texts are a single statement, so one theme suits each.",
        )
    if judging < OPINIONS:
        return False, "Few of these texts give an opinion, so each is likely to be about one subject."
    return True, (
        f"These texts read like feedback: {percent(judging)} give an opinion, and {percent(in_parts)} have "
        "more than one sentence or clause."
    )
