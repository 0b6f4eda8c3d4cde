"""Cutting text into pieces (words, emoji, punctuation), and the word that each piece spells.

A piece keeps its case and the space or hyphen before it, so joined pieces read as they were written.
"""

import unicodedata

import regex

from textswarm.text.markup import without_links
from textswarm.text.unspaced import UNSPACED, split_unspaced

HYPHENS = "-‐‑_"
SEPARATORS = " " + HYPHENS
LONGEST_WORD = 60

_LETTER = rf"[[\p{{L}}\p{{N}}]--{UNSPACED}]"
_INSIDE = rf"[{_LETTER}\p{{M}}\u200c\u200d\u00ad]"
_EMOJI = r"[[\p{Extended_Pictographic}\p{Regional_Indicator}]--[©®™]]"
_PIECE = regex.compile(
    rf"""
    (?:(?<={_INSIDE})[{regex.escape(HYPHENS)}])?
    (?:
        \p{{Latin}}(?:\.\p{{Latin}}){{1,5}}(?![\w+\#])\.?                       # U.S.A. and e.g.
      | (?:[A-Z]{{1,2}}&[A-Z]{{1,2}}|[a-z][&/][a-z]|[A-Z]/[A-Z])(?![\w+\#])     # R&D and I/O
      | (?i:[cdjlmnst]|un|[a-z]{{0,5}}(?:ll|qu))['’](?![sd]\b)(?=\p{{L}})       # the l' of l'école
      | (?i:[cfj]\#)
      | (?:(?<!{_INSIDE})\#)?{_LETTER}{_INSIDE}*+(?:['’]\p{{Latin}}++)*+(?:\+\+)?
    )
    | (?P<unspaced>{UNSPACED}++) | (?={_EMOJI})\X | \S
    """,
    regex.VERBOSE | regex.V1,
)
_SAYS_SOMETHING = regex.compile(rf"[\p{{L}}\p{{N}}{_EMOJI}]", regex.V1)
# Marks that writers add or omit at will: Arabic and Hebrew vowels, joiners, skin tones, the dot of İ.
_OPTIONAL = regex.compile(
    r"[\u064b-\u065f\u0670\u0640\u0591-\u05c7\u00ad\ufe0e\ufe0f\p{Emoji_Modifier}]"
    r"|(?<=\p{L}\p{M}?)[\u200c\u200d]|(?<=i)\u0307"
)
_PLAIN_LETTERS = str.maketrans("’أإآё", "'اااе")
_CLITIC = regex.compile(r"'(?:s|d|m|ll|re|ve)$")
# In capitals these are not the function words that they look like.
ACRONYMS = {"US": "u.s", "IT": "i.t"}


def split_chunk(chunk: str) -> list[str]:
    """The pieces of a run of characters that holds no space."""
    if chunk.isascii() and chunk.isalpha():
        return [" " + chunk]
    pieces: list[str] = []
    for match in _PIECE.finditer(without_links(chunk)):
        pieces += split_unspaced(match[0]) if match["unspaced"] else [match[0]]
    return [" " + pieces[0], *pieces[1:]] if pieces else []


def bare(piece: str) -> str:
    """Without the space or hyphen before it."""
    return piece[1:] if len(piece) > 1 and piece[0] in SEPARATORS else piece


def word_of(piece: str) -> str:
    """What is the same in every way of writing a piece; "" for punctuation."""
    written = bare(piece)
    if len(written) > LONGEST_WORD:
        return ""
    if written.isascii() and written.isalnum():
        return ACRONYMS.get(written) or written.lower()
    if not _SAYS_SOMETHING.search(written):
        return ""
    folded = unicodedata.normalize("NFKC", written).casefold().translate(_PLAIN_LETTERS)
    word = _CLITIC.sub("", _OPTIONAL.sub("", folded)).lstrip("#").rstrip(".")
    return word.replace(".", "") if word.count(".") > 1 else word


def words_in(text: str) -> list[str]:
    words = (word_of(piece) for chunk in text.split() for piece in split_chunk(chunk))
    return [word for word in words if word]
