"""WhatsApp's "Export chat", from Android or iOS, in any of the phone's ways of writing a date."""

import re
import unicodedata
from collections.abc import Iterator

from textswarm.core.errors import TextswarmError
from textswarm.tables.reading.decoding import decode
from textswarm.tables.reading.formats.messages import (
    SAMPLE_CHARACTERS,
    entries,
    first_entries,
    left_out,
    message_table,
)
from textswarm.tables.reading.grid import Parsed
from textswarm.tables.reading.options import Limits, ReadOptions
from textswarm.tables.reading.sources import NamedBytes

_APPS_WORDS = "\u200e"  # iOS puts this direction mark before the words that it writes itself
_OTHER_MARKS = re.compile(
    r"[\u200f\u202a-\u202e\u2066-\u2069\u061c\ufeff]|(?<! )\u200e|\u200e(?![^\W\d\u0590-\u08ff]|<)"
)
_DATE = (
    r"(?P<date>\d{1,4}[./年년-] ?\d{1,2}(?:[./月월-] ?\d{1,4})?[.日일]?"
    r"|\d{1,2}\.? [^\W\d]{3,10}\.?,? \d{2,4}|[^\W\d]{3,10}\.? \d{1,2}, \d{4})"
)
# Either side of the clock may say the part of the day: "9:10 p. m.", "오전 9:10", "klo 9.10".
_TIME = r"(?P<time>[^\d\[\]:,]{0,10}\d{1,2}(?:[:.]| ?h ?)\d\d(?:[:.]\d\d)?[^\d\[\]:,~–-]{0,16}?)"
_STAMPS = (rf"{_DATE}(?:\sг\.)?(?:[,،]\s?|\s){_TIME}", rf"{_TIME},?\s{_DATE}")
_HEADS = [
    re.compile(frame.format(stamp))
    for stamp in _STAMPS
    for frame in (r"\s*\[{}\]:?(?:\s[-–](?=\s))?\s?", r"\s*{}(?:\s[-–~](?:\s|$)|:\s)")
]
_SENDER = re.compile(r"[~\s\u200e]*([^:：\n]{1,60})(?::(?!//|\d\d)|：)[^\S\n]?")
_QUOTATION_MARK = re.compile('["“”„«»「」]')
_EDITED = re.compile(r"\s\u200e?<(?![A-Za-z/]+>)[^<>=\d\n]{4,50}>$")
_FILE = re.compile(r".{1,150}\.[a-z]\w{1,4} \([^()]{2,30}\)$")
_ATTACHED = re.compile(r"-WA\d+\.|attach|adjunt|angehängt|joint|anexad|allegat|bijgevoegd|файл|附件|添付")
_PLACEHOLDER = re.compile(
    r"<[^<>\d\n][^<>\n]{2,200}>|null|(?:image|video|audio|sticker|gif|contact card) omitted"
    r"|(?:[^\n]+ )?document omitted|(?:bild|video|audio|sticker|gif) weggelassen"
    r"|(?:imagen|video|audio|sticker|gif) omitid[oa]|missed (?:group )?(?:voice|video) call"
    r"|live location shared|\w+: https://maps\.google\.com/\S+|waiting for this message[\w .]*"
    r"|messages .{0,40}end-to-end encrypt.*"
    r"|this message was deleted|you deleted this message|diese nachricht wurde gelöscht"
    r"|du hast diese nachricht gelöscht|se eliminó este mensaje|este mensaje fue eliminado"
    r"|eliminaste este mensaje|ce message a été supprimé|vous avez supprimé ce message"
    r"|(?:esta )?mensagem (?:foi )?apagada|você apagou esta mensagem|questo messaggio è stato eliminato"
    r"|hai eliminato questo messaggio|dit bericht is verwijderd|(?:u|je) he\w+ dit bericht verwijderd"
    r"|данное сообщение удалено|вы удалили данное сообщение|bu mesaj silindi|pesan ini (?:telah )?dihapus"
    r"|تم حذف هذه الرسالة|这条消息已被删除|消息已删除|このメッセージは削除されました|삭제된 메시지입니다",
    re.IGNORECASE,
)


def _head(text: str) -> re.Pattern[str] | None:
    """Dated lines are a chat if many of them have a sender."""
    sample = _OTHER_MARKS.sub("", text[:SAMPLE_CHARACTERS])
    head, found = max(((head, first_entries(sample, head)) for head in _HEADS), key=lambda two: len(two[1]))
    senders = [sender for _, body in found if (sender := _sender(body)[0])]
    enough = 4 * len(senders) >= len(found) or "WhatsApp" in sample[:500]
    return head if senders and enough and 20 * len(found) >= sample.count("\n") else None


def recognises(text: str) -> bool:
    return _head(text) is not None


def members(files: list[NamedBytes]) -> list[NamedBytes]:
    """The chats among the files that were sent in them."""
    named = (file for file in files if re.search(r"(?i)(?:_chat|whatsapp[^/]*)\.txt$", file.name))
    return [file for file in named if recognises(decode(file, None)[0])]


def read_members(files: list[NamedBytes], name: str, options: ReadOptions, limits: Limits) -> Parsed:
    return _read([(file.name, decode(file, options.encoding)[0]) for file in files], name, limits)


def read(text: str, name: str, options: ReadOptions, limits: Limits) -> Parsed:
    return _read([(name, text)], name, limits)


def _read(chats: list[tuple[str, str]], name: str, limits: Limits) -> Parsed:
    unsent: list[str] = []
    records = (
        record | {"file": file} if chats[1:] else record
        for file, text in chats
        for record in _records(text, file, unsent)
    )
    parsed = message_table(records, name, limits)
    parsed.notices += left_out(unsent, "line", "that nobody sent")
    return parsed


def _records(text: str, name: str, unsent: list[str]) -> Iterator[dict[str, str]]:
    plain = _OTHER_MARKS.sub("", text)
    head = _head(text) or next((head for head in _HEADS if first_entries(plain, head)), None)
    if head is None:
        raise TextswarmError(f"{name} has no line with a date and a sender: choose another format.")
    for stamp, body in entries(plain, head, unsent):
        sender, message = _sender(body)
        if sender:
            words, note = _words_and_note(message)
            yield {key: _tidy(stamp[key]) for key in ("date", "time")} | {
                "sender": _tidy(sender),
                "text": words,
                "note": note,
            }
        else:
            unsent.append(_tidy(body))


def _sender(body: str) -> tuple[str, str]:
    found = _SENDER.match(body)
    # The colon in 'Ann changed the subject to "Plan: May"' is within a quotation.
    if not found or len(_QUOTATION_MARK.findall(found[1])) % 2 or len(found[1].split()) > 8:
        return "", body
    return found[1], body[found.end() :].strip()


def _words_and_note(message: str) -> tuple[str, str]:
    """What the sender typed, and what the app wrote: "<Media omitted>", a file's name, "<edited>"."""
    first, _, caption = message.partition("\n")
    if message.startswith(_APPS_WORDS) or " • " + _APPS_WORDS in first or first == "POLL:":
        words, note = "", message
    elif _PLACEHOLDER.fullmatch(first.rstrip(".。")) or (_FILE.match(first) and _ATTACHED.search(first)):
        words, note = caption, first
    elif edited := _EDITED.search(message):
        words, note = message[: edited.start()], edited[0]
    elif (tail := message.rpartition(_APPS_WORDS))[0] and _PLACEHOLDER.fullmatch(tail[2]):
        words, note = tail[0], tail[2]
    else:
        words, note = message, ""
    return words.replace(_APPS_WORDS, "").strip(), _tidy(note)


def _tidy(field: str) -> str:
    """With plain spaces and hyphens, and the digits that filters and spreadsheets read."""
    if not field.isascii():
        field = field.replace(_APPS_WORDS, "").replace("\u2011", "-")
        field = re.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0])), field)
    return " ".join(field.split())
