"""The wording and the shapes that give away what is not the message."""

import re

import regex

from textswarm.text.patterns import LazyPattern

SIGNATURE, QUOTED, DISCLAIMER = "Greeting or signature", "Quoted reply", "Disclaimer"
TEMPLATE, LOG, HANDLE, PLACEHOLDER = "Template", "Log or code", "Handle", "Placeholder"
REPEATED = "Repeated footer or heading"


def _pattern(source: str) -> LazyPattern:
    """Spaces count, line breaks do not, and "~" stands for a few characters of the same line."""
    return LazyPattern(re.sub(r"\n\s*", "", source).replace("~", r"[^\n]{0,120}?"), regex.IGNORECASE)


_NAME = r"(?-i:\p{Lu}[\p{L}'’-]{0,25}+\.?)"
_FAREWELL = r"""(?:(?:with |many thanks and |thanks (?:and|&) )?(?:kind(?:est)?|best|warm
    (?:est)?) (?:regards|wishes)
    |(?:thanks (?:and|&) )?regards|(?:yours )?(?:sincerely|faithfully)(?: yours)?|yours truly
    |(?:mit )?(?:freundlichen?|besten?|viele|liebe|herzlichen?) grü(?:ß|ss)en?|(?:bien )?cordialement
    |(?:un )?saludos?(?: cordiales)?|atentamente|atenciosamente|cumprimentos|(?:cordiali|distinti) saluti
    |(?:met )?vriendelijke groet(?:en)?|med vänliga hälsningar|med ven+lig hilsen|pozdrawiam|с уважением)"""
_THANKS = r"""(?:(?:many )?thanks(?: again| in advance| a lot)?|thank you(?: in advance)?|cheers|
    (?:all the )?best
    |warmly|respectfully|br|rgds|mfg|lg|vg|gruß|danke|merci|gracias|grazie|groet(?:en|jes)?|mvg|mvh|此致|敬礼)"""
_ATTRIBUTION = r"""(?-i:On|Am|Le|El|Em|Op|Il|Den|在) ?(?=[^\n]{0,40}\d)~\n?~
    (?:wrote|schrieb~|a écrit ?|escribió|escreveu|schreef~|ha scritto|skrev~|写道)[:：]"""
_FROM = r"\*{0,2}(?:from|von|de|van|da|发件人) ?[:：]"
_HEADER = r"""\*{0,2}(?:from|sent|to|cc|bcc|date|reply-to|von|gesendet|an|datum|de|envoyé|à|enviado
    (?: el)?|para|fecha
    |van|verzonden|aan|da|inviato|发件人|发送时间|收件人) ?[:：]"""
_SUBJECT = r"\*{0,2}(?:subject|betreff|objet|asunto|onderwerp|oggetto|assunto|主题) ?[:：]\*{0,2}"
_OPENS = r"(?<=^[ \t*_]{0,9}|\n[ \t*_]{0,9}|[.!?)\]]\s{1,3})"  # a line or a sentence
_PARAGRAPH = r"[^\n]*+(?:\n[^\n]++)*+"
_ATTACHMENT = "media|image|photo|video(?: note)?|audio|sticker|gif|document|file|attachment|contact card"

# Whole lines.
GREETING = _pattern(
    rf"""(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|greetings|hallo|guten tag
    |sehr geehrte[r]?|bonjour
    |hola|buenos días|estimad[oa]s?|olá|buongiorno|geachte|你好|您好),?
    (?: (?:{_NAME}|all|there|team|support|everyone|folks|sir|madam|or|und|zusammen)){{0,3}}[ ,:!.，：]*"""
)
FAREWELL = _pattern(rf"{_FAREWELL}[ ,.!]*+(?:{_NAME} ?){{0,4}}")
THANKS = _pattern(rf"{_THANKS}[ ,.!]*+|-- ?|—|_{{3,}}|-{{3,}}")
THANKS_AND_NAME = _pattern(rf"(?:{_THANKS},|--|—) ?(?:{_NAME} ?){{1,3}}")
NAME = _pattern(
    rf"""[-–—*_ ]*+{_NAME}(?: (?:{_NAME}|van|von|de|der|da|la)){{0,3}}(?<![\p{{L}}]{{3}}\.)[*_]*+
    (?: ?[,|(–-] ?(?-i:\p{{Lu}}).*)?"""
)
AFTERTHOUGHT = _pattern(r"(?:p\.? ?p?\.?s\b|also\b|btw\b|oh\b|edit\b|update\b).*")
FORWARDED = _pattern(
    r"[- ]*+(?:(?:begin )?forwarded message|weitergeleitete nachricht|message transféré)[-: ]*"
)
HEADER, SUBJECT = _pattern(_HEADER + ".*"), _pattern(_SUBJECT)
FROM = _pattern(_FROM + ".*")
QUOTE = _pattern(r"(?:>|&gt;)++(?![=<._:-]| ?[\d$£€]+(?:%| ?(?:h|min|day|week|year))).*")
HEADING = _pattern(r"#{1,6} \S.*|\*\*[^*]+\*\*:?|h[1-6]\. .*")
_SECTION = r"(?:#{1,6} |h[1-6]\. )?[*_]{0,2}(?:%s)(?: \(.{0,60}\))?[*_:? ]*"
ASKING_HEADING = _pattern(
    _SECTION
    % """describe the (?:bug|problem|issue|solution.{0,20})|(?:bug |problem )?description|summary
    |what happened
    |(?:steps |how )?to reproduce(?: the behaviou?r)?|(?:expected|actual|current) (?:behaviou?r|results?)
    |what did you expect.{0,20}|additional (?:context|information)"""
)
SETUP_HEADING = _pattern(
    _SECTION
    % r"""(?:your )?environment|(?:\w+ )?versions?|system(?: info\w*)?|os|operating system|platform
    |browsers?|desktop
    |smartphone|(?:relevant )?logs?(?: output)?|stack ?trace|screenshots?|checklist|code of conduct"""
)
FORM_LINE = _pattern(
    r"""[-*] \[ \] .*|[-*] \[x\] I\b.*|_no response_|a clear and concise description of .*
    |[-*]? ?\**(?:os|operating system|browser|platform|(?:\w+ )?version)\**:\** ?(?:\S+ ){0,3}\S*"""
)
_LEVEL = r"(?-i:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL|SEVERE)"
LOG_LINE = _pattern(
    rf"""\[?(?:[\d/.-]{{8,10}}[T ]|[a-z]{{3}} +\d\d? )?\d\d:\d\d:\d\d[\d.,:+Z]*+\]?+
    (?![ -]*+(?!Error|Warning|Info|Debug)(?:{_NAME} ?){{1,3}}(?<=(?-i:\p{{Ll}})):).*
    |\[?{_LEVEL}[\]: ].*|\[ *\d+\.\d{{3,}}\].*|(?-i:[VDIWE])/\w+.*:.*|npm (?:err!|warn).*
    |at [\w$.<>/ ]+\(.*[:.].*\)|at \S+:\d+(?::\d+)?|file ".+", line \d+.*|traceback \(most recent call last\):
    |(?:caused by: |exception in thread .*)?(?-i:[\w.$]+(?:Error|Exception))(?::.*)?|\.\.\. \d+ more
    |#\d+ +0x.*
    |[\d.]{{7,15}} \S+ \S+ \[.*"""
)

# Anywhere in a text. Each has a few letters that are looked for first, in lower case, since that is quick.
_Passage = tuple[str, tuple[str, ...], LazyPattern]
PASSAGES: tuple[_Passage, ...] = (
    (TEMPLATE, ("<!--",), LazyPattern(r"<!--.{0,2000}?-->", regex.DOTALL)),
    (
        LOG,
        ("```", "~~~", "{code", "{noformat", "<pre"),
        LazyPattern(
            r"```.*?(?:```|\Z)|^~~~\w*\n.*?(?:\n~~~|\Z)|\{(code|noformat)(?::\w+)?\}.*?(?:\{\1\}|\Z)"
            r"|<pre\b[^<>]*>(?=[^\n]{0,400}\n).*?(?:</pre>|\Z)",
            regex.DOTALL | regex.MULTILINE,
        ),
    ),
    (QUOTED, ("<blockquote",), LazyPattern(r"<blockquote\b.*?(?:</blockquote>|\Z)", regex.DOTALL)),
    (
        QUOTED,
        ("wrote:", " schr", "a écrit", " escr", "ha scritto", "skrev", "写道"),
        # Where the quoted lines are marked, an answer may follow them.
        _pattern(
            rf"{_OPENS}{_ATTRIBUTION}(?<=(?:\d{{4}}|\d:\d\d|@)~\n?~)(?:(?:\s*\n(?:>|&gt;)[^\n]*+)++|[\s\S]*+)"
        ),
    ),
    (
        QUOTED,
        ("--", "from:"),
        _pattern(
            r"""(?:-{2,20} ?(?:original message|ursprüngliche nachricht|message d'origine|mensaje original
            |oorspronkelijk bericht|messaggio originale|原始邮件) ?--
            |(?<=[.!?] )From: ~ Sent: ~ To: )[\s\S]*+"""
        ),
    ),
    (
        DISCLAIMER,
        (
            "confiden",
            "vertr",
            "intended",
            "privileged",
            "environment b",
            "ed this",
            "ing this",
            "those of",
            "viruses",
        ),
        _pattern(
            rf"""{_OPENS}(?:(?:confidentiality(?: notice| note)?|disclaimer|important|notice) ?[:-]\s*+)?(?:
            (?:the (?:information|contents?) ~)?this (?:e-?mail|message|communication|transmission)\b~\n?~
            (?:(?:is|are|be|contains?) (?:strictly |private and |legally )?(?:confidential|privileged)
            |intended (?:solely|only|for the)|been (?:scanned|checked) for viruses)
            |if you (?:are not the intended recipient|(?:have )?received this (?:e-?mail
            |message) (?:in error|by mistake))
            |please consider the environment before|(?:any|the) (?:views|opinions) ~(?:expressed
            |presented) ~those of
            |you(?: are|'re) receiving this (?:e-?mail|message|because)
            |(?:diese e-?mail|ce message|este (?:mensaje|correo)|dit (?:e-?mail)?bericht) ~
            (?:vertr[ao]u|confiden[tc]i)
            ){_PARAGRAPH}"""
        ),
    ),
    (
        DISCLAIMER,
        ("from outside", "[external"),
        _pattern(
            r"""\[external(?: e-?mail)?\]:?|(?:(?:caution|warning
            |external e-?mail)[:!] ?)?this (?:e-?mail|message)
            [ ](?:originated|came|was sent) from outside~\.(?:\s(?:do not|don't) (?:click
            |open)[^.]{0,200}\.)?"""
        ),
    ),
    (
        SIGNATURE,
        ("sent from", "outlook for", "gesendet", "envoyé de", "enviado d", "verzonden", "inviato da"),
        _pattern(
            r"""(?-i:Sent from (?:my|Mail for|Outlook|Yahoo)|Get Outlook for|Von meinem(?=~gesendet)
            |Envoyé de mon
            |Enviado (?:desde mi|do meu)|Verzonden vanaf mijn|Inviato da)
            (?=~(?:phone|ipad|android|ios|galaxy|samsung|windows|blackberry|mobile
            |huawei))[^\n.,]{0,45}+\.?(?=\s*(?:\n|$))"""
        ),
    ),
    (
        SIGNATURE,  # of an e-mail whose line breaks were lost
        ("regards", "sincerely", "faithfully", "wishes", "grü", "cordial", "saludo", "tamente", "groet"),
        _pattern(
            rf"(?<=[.!?] {{1,3}}){_FAREWELL}(?:, ?| )(?!I\b){_NAME}(?=$|[ ,|] ?(?-i:\p{{Lu}}|\|))[^\n]*+$"
        ),
    ),
    (
        PLACEHOLDER,
        ("omitted", "<", "[", "attached)", "deleted", "missed ", "has joined", "has left", "end-to-end"),
        _pattern(
            rf"""<(?:{_ATTACHMENT}) omitted>|<(?:medien ausgeschlossen|multimedia omitido|médias omis
            |mídia oculta
            |media weggelaten|this message was edited|attached: ~)>|!\[~\]\([^)\s]*+\)
            |\S{{1,80}} \(file attached\)
            |\[(?:{_ATTACHMENT}|deleted|removed|inaudible|crosstalk|music|laughter|applause|(?:image
            |cid):~)\](?!\()
            |^\u200e?(?:(?:{_ATTACHMENT}) omitted|this message was deleted|you deleted this message
            |missed (?:voice|video) call|\S+ has (?:joined|left) the channel
            |messages and calls are end-to-end encrypted.*)\.?$"""
        ),
    ),
    (
        HANDLE,
        ("<@", "<!", "<#", "rt @"),
        _pattern(
            r"""<(?:@|#(?=(?-i:[A-Z\d]{6}))|!(?=here|channel|everyone|subteam))[^<>\s]{1,80}>:?
            |\b(?-i:RT) @\w{1,30}:?"""
        ),
    ),
)
# Only where a file has many: elsewhere it is as likely to be "@media" or "@Override".
AT_NAME = _pattern(
    r"""(?:\b(?:via|cc):? )?(?<![a-z\d_@`/=+-]|\w\.)@(?!\d)[a-z\d_]{2,30}+(?:[.@-][a-z\d_]++){0,4}+
    (?![(/=`]| (?:annotation|decorator|directive))(?:[:,](?= ))?"""
)
