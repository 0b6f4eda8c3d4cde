"""Cut an answer into the separate points that it makes."""

import regex

_ABBREVIATION = (
    r"(?:\b(?i:e\.?g|i\.?e|vs|cf|approx|incl|esp|mrs?|ms|dr|prof|st|fig|z\.b|bzw)|\b\p{Lu}\.\p{Lu})"
)
_NUMBER = r"(?:\(?\d{1,2}\)|\d{1,2}\.|\(?[a-h]\))"
_BREAK = regex.compile(
    rf"""
    \([^()\n]{{3,300}}\)(*SKIP)(*FAIL)                      # an aside in brackets stays with its sentence
    | &\#?\w{{1,8}};(*SKIP)(*FAIL)                          # the semicolon of &amp; ends nothing
    | (?<=^|[\n\r])[^\S\n\r]*+(?:[-*+–—](?=\s|\p{{L}})|{_NUMBER}(?=\s))  # a list mark that starts a line
    | (?<=\s)(?:\(?\d{{1,2}}\)|\([a-h]\))(?=\s)             # "1) slow 2) ugly"
    | (?<=[.!?;:,]\s+)(?:\d{{1,2}}\.|[-*])(?=\s)            # "1. slow, 2. ugly"
    | [\n\r•▪●◦；] | ;(?=\s)
    | (?<=[.!?…]["'”’]?)(?<!{_ABBREVIATION}\.)\s
    | (?<=[。！？।؟])
    """,
    regex.VERBOSE,
)
_NUMBERED_LIST = regex.compile(r"\s*1\.\s")
_LATER_NUMBER = regex.compile(r"\s(?=[2-9]\.\s)")
_HAS_CONTENT = regex.compile(r"[\p{L}\p{Extended_Pictographic}]")


def split_answer(text: str) -> list[str]:
    """The sentences and list items of `text`. Never empty: a text without any comes back whole."""
    # A bare "2." is a list mark only where the answer opens with "1."; elsewhere it ends "Python 2."
    lines = _LATER_NUMBER.sub("\n", text) if _NUMBERED_LIST.match(text) else text
    pieces = [piece.strip() for piece in _BREAK.split(lines) if _HAS_CONTENT.search(piece)]
    return pieces or [text]
