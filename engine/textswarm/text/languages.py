"""The languages that can be chosen or detected, with their scripts and stemmers."""

import re
import unicodedata
from collections.abc import Callable

import Stemmer

from textswarm.text.unspaced import japanese_stem

# Scripts go by the first word of their letters' Unicode names.
_BY_SCRIPT = {
    "LATIN": "en English, af Afrikaans, sq Albanian, eu Basque, ca Catalan, hr Croatian, cs Czech, "
    "da Danish, nl Dutch, et Estonian, fi Finnish, fr French, gl Galician, de German, hu Hungarian, "
    "is Icelandic, id Indonesian, ga Irish, it Italian, lv Latvian, lt Lithuanian, ms Malay, no Norwegian, "
    "pl Polish, pt Portuguese, ro Romanian, sk Slovak, sl Slovenian, so Somali, es Spanish, sw Swahili, "
    "sv Swedish, tl Tagalog, tr Turkish, vi Vietnamese, cy Welsh",
    "CYRILLIC": "ru Russian, bg Bulgarian, sr Serbian, uk Ukrainian",
    "ARABIC": "ar Arabic, fa Persian, ur Urdu",
    "DEVANAGARI": "hi Hindi, mr Marathi, ne Nepali",
    "CJK": "zh Chinese, ja Japanese",
    "ARMENIAN": "hy Armenian",
    "BENGALI": "bn Bengali",
    "ETHIOPIC": "am Amharic",
    "GEORGIAN": "ka Georgian",
    "GREEK": "el Greek",
    "GUJARATI": "gu Gujarati",
    "GURMUKHI": "pa Punjabi",
    "HANGUL": "ko Korean",
    "HEBREW": "he Hebrew",
    "KANNADA": "kn Kannada",
    "KHMER": "km Khmer",
    "LAO": "lo Lao",
    "MALAYALAM": "ml Malayalam",
    "MYANMAR": "my Burmese",
    "SINHALA": "si Sinhala",
    "TAMIL": "ta Tamil",
    "TELUGU": "te Telugu",
    "THAI": "th Thai",
}
_ENTRIES = [(*entry.split(), script) for script, line in _BY_SCRIPT.items() for entry in line.split(",")]
LANGUAGES = {code: name for code, name, _ in sorted(_ENTRIES, key=lambda entry: entry[1])}
SCRIPTS = {code: script for code, _, script in _ENTRIES}

_KOREAN_PARTICLE = re.compile("(?<=..)(?:에서|으로|에게|은|는|이|가|을|를|에|의|도|과|와)$")


def script_of(word: str) -> str:
    if word.isascii():
        return "LATIN"
    script = unicodedata.name(word[0], "").partition(" ")[0]
    return "CJK" if script in ("HIRAGANA", "KATAKANA") else script


def stemmer(language: str) -> Callable[[str], str]:
    """A language without a stemmer keeps its words whole."""
    if language == "ja":
        return japanese_stem
    if language == "ko":
        return lambda word: _KOREAN_PARTICLE.sub("", word)
    algorithm = LANGUAGES[language].lower()
    return Stemmer.Stemmer(algorithm, 0).stemWord if algorithm in Stemmer.algorithms() else str
