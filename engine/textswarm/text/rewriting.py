"""The user's synonyms and stop phrases, applied to a text before it is cut into words."""

import re
import unicodedata
from collections.abc import Callable

import regex

from textswarm.text.markup import GAP
from textswarm.text.options import TextOptions
from textswarm.text.pieces import words_in
from textswarm.text.unspaced import UNSPACED

_SPACED_LETTER = rf"[[\w+#]--{UNSPACED}]"
_BREAK = re.compile(r"[\s-]+")


def rewriter(options: TextOptions) -> Callable[[str], str]:
    stop_words = options.stop_words or ()
    synonyms = {variant: group[0] for group in options.synonyms for variant in group}
    if options.pretokenized:
        tokens = synonyms | dict.fromkeys(stop_words, "")
        return (lambda text: " ".join(tokens.get(token, token) for token in text.split())) if tokens else str
    stop_phrases = [phrase for phrase in stop_words if len(words_in(phrase)) > 1]
    replacements = {_plain(old): new for old, new in (synonyms | dict.fromkeys(stop_phrases, GAP)).items()}
    replacements.pop("", None)
    if not replacements:
        return str
    longest_first = sorted(replacements, key=len, reverse=True)
    pattern = regex.compile("|".join(map(_whole_phrase, longest_first)), regex.IGNORECASE | regex.V1)
    return lambda text: pattern.sub(lambda found: replacements.get(_plain(found[0]), found[0]), text)


def _plain(phrase: str) -> str:
    return _BREAK.sub(" ", unicodedata.normalize("NFC", phrase).casefold()).strip()


def _whole_phrase(phrase: str) -> str:
    before, after = (regex.match(_SPACED_LETTER, end, regex.V1) for end in (phrase[0], phrase[-1]))
    return (
        (f"(?<!{_SPACED_LETTER})" if before else "")
        + r"[\s-]++".join(map(regex.escape, phrase.split()))
        + (f"(?!{_SPACED_LETTER})" if after else "")
    )
