"""Finding the words in Chinese, Japanese, Thai, Lao, Khmer and Burmese, with ICU's dictionaries."""

import regex
from icu4py.breakers import WordBreaker

_KATAKANA = r"[\p{Katakana}ーｰﾞﾟ]"
UNSPACED = (
    rf"[[\p{{Han}}\p{{Hiragana}}{_KATAKANA}\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]&&[\p{{L}}\p{{M}}]]"
)
_LOANWORD = regex.compile(rf"(\p{{Katakana}}{_KATAKANA}++)")
_HIRAGANA = regex.compile(r"\p{Hiragana}+")
_INFLECTED = regex.compile(r"(\p{Han}+)\p{Hiragana}*")
_PARTICLE = regex.compile(r"[がをにはのでともへやだ]|から|まで|より|など|けど|な$")


def split_unspaced(run: str) -> list[str]:
    """The words of a run of letters in one of these scripts."""
    words: list[str] = []
    for index, part in enumerate(_LOANWORD.split(run)):
        # ICU shatters a loanword that it does not know, and its script already shows where it ends.
        words += [part] if index % 2 else _with_endings(list(WordBreaker(part, "und")))
    return words


def _with_endings(words: list[str]) -> list[str]:
    """Give a Japanese verb or adjective back its ending, which ICU cuts into single syllables."""
    joined: list[str] = []
    for word in words:
        is_ending = _HIRAGANA.fullmatch(word) and not _PARTICLE.match(word)
        if is_ending and joined and len(japanese_stem(joined[-1])) == 1 and _INFLECTED.fullmatch(joined[-1]):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def japanese_stem(word: str) -> str:
    inflected = _INFLECTED.fullmatch(word)
    return inflected[1] if inflected else word


def is_kana_fragment(word: str) -> bool:
    """Short runs of hiragana are grammar, and too many to list."""
    return len(word) <= 2 and bool(_HIRAGANA.fullmatch(word))
