"""Cut an answer into the separate points that it makes."""

import regex

_ABBREVIATION = r"\b(?:(?i:e\.?g|i\.?e|v\.?s|cf|approx|incl|esp|mrs?|ms|dr|prof|st|z\.b|bzw)|\p{Lu}\.\p{Lu})"
_NUMBER = r"(?:\(?\d{1,2}\)|\d{1,2}\.|\(?[a-h]\))"
_BREAK = regex.compile(
    rf"""
    \([^()\n]{{3,300}}\)(*SKIP)(*FAIL)                      # an aside in brackets stays with its sentence
    | &\#?\w{{1,8}};(*SKIP)(*FAIL)                          # the semicolon of &amp; ends nothing
    | (?<=^|[\n\r])[ \t]*+(?:[-*+–—](?=\s|\p{{L}})|{_NUMBER}(?=\s))  # a list mark that starts a line
    | (?<=\s)(?:\(?\d{{1,2}}\)|\([a-h]\))(?=\s)             # "1) slow 2) ugly"
    | (?<=[.!?;:,]\s{{1,4}})(?:\d{{1,2}}\.|[-*])(?=\s)      # "1. slow, 2. ugly"
    | (?<=\p{{L}}{{2}}\)?\s{{1,4}})\*(?=\s+\p{{L}}{{2}})    # "slow * ugly"
    | [\n\r•▪●◦；] | ;(?=\s)
    | (?<=[.!?…]["'”’]?)(?<!{_ABBREVIATION}\.)\s
    | (?<=[。！？।؟])
    """,
    regex.VERBOSE,
)
# A bare "2." or "-" is a list mark only once a list has been opened. Elsewhere it is "Python 2." or a dash.
_LIST_OPENING = regex.compile(r"(?:^\s*+|:\s++)(?:(?P<number>1\.)|[-*])\s")
_LATER_NUMBER = regex.compile(r"\s(?=[2-9]\.\s)")
_LATER_DASH = regex.compile(r"\s(?=-\s)")
_HAS_CONTENT = regex.compile(r"[\p{L}\p{Extended_Pictographic}]")


def split_answer(text: str) -> list[str]:
    """The sentences and list items of `text`. Never empty: a text without any comes back whole."""
    lines = text
    if "\n" not in text and (opening := _LIST_OPENING.search(text)):
        later = _LATER_NUMBER if opening["number"] else _LATER_DASH
        lines = later.sub("\n", text, pos=opening.end())
    pieces = [piece.strip() for piece in _BREAK.split(lines) if _HAS_CONTENT.search(piece)]
    return pieces or [text]
