"""Links and HTML, which are not what a text is about."""

import html
import re

_TAG_NAMES = (
    "a|abbr|article|b|blockquote|body|br|center|code|dd|div|dl|dt|em|font|footer|h[1-6]|head|header|hr|html|"
    "i|img|inf|li|meta|o:p|ol|p|pre|s|section|small|span|strong|sub|sup|table|tbody|td|th|thead|title|tr|u|ul"
)
# Only what is surely a tag: "List<String>" and "a <b and c> d" keep their words.
_TAG = re.compile(
    rf"<(script|style)\b[^<>]*+>[^<]*+</\1>|<!--[^<>]*+>|<!doctype[^<>]*+>|<(?:{_TAG_NAMES})\s*+/?>"
    r"|</[\w:]++>|<[a-z][\w:]*+\s++[\w:-]++=[^<>]*+>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{2,8};")
# In ASCII only, since a Chinese sentence goes on after a link without a space.
_LINK = re.compile(
    r"(?:https?://|ftp://|\bwww\.)[!-~]++"
    r"|(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++"
    r"|(?<![\w.-])[\w.-]{1,80}\.(?:com|org|edu|gov|io|ly|co|be|uk|de)/[!-~]*+"
    r"|(?<=\w)\.(?:com|org|edu|gov)\b",
    re.ASCII | re.IGNORECASE,
)
# What is cut out leaves a mark of punctuation, so that no phrase runs across the gap.
GAP = " | "


def without_html(text: str) -> str:
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _TAG.sub(GAP, text) if "<" in text else text


def without_links(text: str) -> str:
    return _LINK.sub(GAP, text) if "." in text or "/" in text else text
