"""Which rows say nothing, and why each is set aside."""

import re
import unicodedata

import pandas as pd
import regex

EMPTY = "empty"
NON_ANSWER = "non-answer"
NOTHING = "nothing or none"
NO_WORDS = "no usable words"
NO_MESSAGE = "no message"
UNANSWERED = (EMPTY, NON_ANSWER, NO_MESSAGE)  # such rows are not in the base of a share
REASONS = {
    EMPTY: "The cell is blank.",
    NON_ANSWER: "The whole cell is a way of not answering: “n/a”, “-”, “no comment” or a survey's code.",
    NO_MESSAGE: "It holds only a signature, @handles or a placeholder such as “<Media omitted>”.",
    NOTHING: "The whole answer is “nothing”, “none” or “no”, which is a finding of its own.",
    NO_WORDS: "It holds only stop words, numbers or links.",
}

_LONGEST = 72
_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"
# The patterns match a whole cell in lower case, less its spaces and punctuation.
_NO_ANSWER = (
    "na|nan|null|blank|xx+|asdf[a-l]*|idk|dk|dunno|tbd|unsure|skip|notapplicable|doesnotapply|"
    "nocomments?|noanswer|noresponse|noopinion|noidea|(?:im|iam)?notsure|i?(?:dont|donot)know|prefernottosay|"
    "(?:respondent|participant|user)?(?:didnot|didnt|declinedto|refusedto|prefer(?:red|s)?notto|(?:id)?rathernot)"
    "(?:answer|respond|reply|say|comment|specify)|(?:respondent)?skipped(?:th(?:is|e))?(?:question)?|refused|"
    "(?:question)?not(?:answered|asked|shown|provided|specified|stated|given|ascertained)|"
    "(?:seenbut)?unanswered|(?:no(?:answer|response|reply|comments?|text)|none)(?:given|provided|entered|left)|"
    "noreply|nodata|(?:left)?blank|(?:system|user)missing|missing(?:value|data)|sysmis|undefined|dkna|dkrf|"
    "(?:item|unit)?nonresponse|inapplicable|(?:valid|legitimate)skip|"
    "no(?:review|feedback)text|"
    "(?:the|this)?(?:user|guest|customer|reviewer)(?:didnt|didnot)(?:write|leave)a(?:review|comment)"
    "(?:andhasleftjustarating)?|"
    "(?:thereare|(?:the|this)(?:user|guest)left)nocomments?(?:available)?(?:forthisreview)?|"
    "sinrespuesta|no(?:contesta|responde|respondió)|nosabenocontesta|semresposta|nãorespondeu|"
    "(?:sans|pasde|non)réponse|keineantwort|nichtbeantwortet|nessunarisposta|nonrisponde|geenantwoord|"
    "нетответа|未回答|无回答|無回答|未填写|무응답|"
    "nsnc|nosé|nolos[eé]|noaplica|sincomentarios?|nãosei|nãoseaplica|semcomentários?|nsp|jenesaispas|"
    "sansavis|sansobjet|pasdecommentaires?|keineangaben?|keinkommentar|keineahnung|weissnicht|nonso|nonloso|"
    "nessuncommento|nvt|geenidee|geenmening|weetniet|незнаю|безкомментариев|затрудняюсьответить|"
    "不知道|不清楚|不适用|わからない|わかりません|分からない|ไม่ทราบ|ไม่รู้|लागूनहीं|पतानहीं|لاأعرف|لاتعليق|모름|모르겠음"
)
# With a code before it, or several together: "-99 Refused", "Don't know / no answer".
_NON_ANSWER = re.compile(rf"(?:[6-9]{{1,4}})?(?:{_NO_ANSWER})(?:(?:or)?(?:{_NO_ANSWER}|missing)){{0,2}}")
_NOTHING = re.compile(
    "(?:no|nope|nil|not?really|(?:no|absolutely)?(?:nothing|none))"
    "(?:really|atall|sofar|yet|much|else|special|specific|major|inparticular|toadd|tosay|toreport|forme|"
    "fornow|rightnow|atthemoment|atthistime|thanks|thankyou|(?:that)?(?:comestomind|icanthinkof)){0,2}|"
    "nothing(?:(?:to|needs?(?:to)?|(?:c|sh)ould)(?:be)?(?:improv|chang)(?:e|ed|ing)|couldbebetter)|"
    "i?(?:cant|cannot|couldnt)thinkofany(?:thing)?|no(?:complaints|suggestions|changes|improvements?)(?:needed)?|"
    "no(?:negative|positive)s?|nada|ningun[oa]|nenhuma?|não|rien|aucune?|non|rienàsignaler|nichts|nix|keine?|nein|niente|nulla|"
    "nessun[oa]|niets|niks|geen|nee|нет|ничего|无|無|没有|沒有|暂无|(?:特に|とくに)?(?:なし|無し|ない|ありません)|"
    "ไม่มี|नहीं|कुछनहीं|لا|لاشيء|لايوجد|없음|없다|없습니다"
)
# What survey tools and statistics packages write for a missing answer.
_MISSING_CODE = re.compile(r"(?:[-−](?:[1-9]|9{1,3}[5-9]|6{2,4}|7{2,4}|8{2,4})|9{1,4}[789])(?:[.,]0+)?")
_NOT_ALPHANUMERIC = re.compile("[^a-z0-9]+")  # the next pattern for ASCII, and much quicker
_MEANINGLESS = regex.compile(r"[^\p{L}\p{M}\p{N}\p{Extended_Pictographic}\p{Regional_Indicator}]+")


def cell_text(value: object) -> str:
    """A cell as it is compared with others. A missing value is an empty cell."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value).strip().strip(_INVISIBLE).strip()
    return "" if pd.isna(value) is True else str(value).strip()


def reason_to_set_aside(text: str) -> str:
    """The reason that shows without counting words, or "". Only a whole cell is a non-answer."""
    if len(text) > _LONGEST:
        return ""
    letters = (_NOT_ALPHANUMERIC if text.isascii() else _MEANINGLESS).sub("", text.casefold())
    if not letters or _NON_ANSWER.fullmatch(letters) or _MISSING_CODE.fullmatch(text):
        return NON_ANSWER
    return NOTHING if _NOTHING.fullmatch(letters) else ""
