"""What is not the message, and may stand anywhere in a text."""

import regex

from textswarm.text.messages.cues import (
    ADDRESSEE,
    CHEERS,
    DISCLAIMER,
    HANDLE,
    LEVEL,
    LOG,
    PLACEHOLDER,
    PROPER,
    QUOTED,
    REGARDS,
    SIGNATURE,
    TEMPLATE,
    pattern,
)
from textswarm.text.patterns import LazyPattern

_ATTRIBUTION = r"""(?-i:On|Am|Le|El|Em|Op|Il|Den|在) ?(?=[^\n]{0,40}\d)~\n?~
    (?:wrote|schrieb~|a écrit ?|escribió|escreveu|schreef~|ha scritto|skrev~|写道)[:：]"""
_OPENS = r"(?<=^[ \t*_]{0,9}|\n[ \t*_]{0,9}|[.!?)\]]\s{1,3})"  # a line or a sentence
_PARAGRAPH = r"[^\n]*+(?:\n[^\n]++)*+"
_ATTACHMENT = "media|image|photo|video(?: note)?|audio|sticker|gif|document|file|attachment|contact card"
_STAMP = rf"\[?[\d/.-]{{8,10}}[T ]\d\d:\d\d:\d\d[\d.,:+Z]*+\]? \[?{LEVEL}\b"

# Each has a few letters that are looked for first, in lower case, since that is quick.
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
    (
        LOG,
        ("<summary", "info", "warn", "error", "debug"),
        pattern(
            rf"""<details>\s*<summary>[^<]*(?:log|trace|output)[\s\S]*?(?:</details>|\Z)
            |(?:(?<=^|\n)|(?={_STAMP}[^\n]{{0,300}}?{_STAMP})){_STAMP}[^\n]*+"""
        ),
    ),
    (
        QUOTED,
        ("<blockquote", "[quote", "{quote"),
        pattern(r"(?:<blockquote\b|\[quote[]=]|\{quote\})[\s\S]*?(?:</blockquote>|\[/quote\]|\{quote\}|\Z)"),
    ),
    (
        QUOTED,
        ("above this line",),
        pattern(r"""^\W*+(?:please )?(?:type your )?reply above this line\W*+
            |(?<=\S\s{1,9})[-#= ]{2,}+(?:please )?(?:type your )?reply above this line[\s\S]*+"""),
    ),
    (
        TEMPLATE,
        (
            "re:",
            "fw:",
            "fwd:",
            "aw:",
            "reproduce:",
            "result:",
            "behavior:",
            "behaviour:",
            "description:",
            "message:",
        ),
        pattern(
            r"""^(?:(?:re|fwd?|aw): )++(?:\[(?:ticket|case)? ?#?\d+\])?
            |(?<=^|\n)(?:steps to reproduce|(?:expected|actual) (?:result|behaviou?r)|description):(?= \S)
            |(?<=\n)message:(?= \S)"""
        ),
    ),
    (
        QUOTED,
        ("wrote:", " schr", "a écrit", " escr", "ha scritto", "skrev", "写道"),
        # Where the quoted lines are marked, an answer may follow them.
        pattern(
            rf"{_OPENS}{_ATTRIBUTION}(?<=(?:\d{{4}}|\d:\d\d|@)~\n?~)(?:(?:\s*\n(?:>|&gt;)[^\n]*+)++|[\s\S]*+)"
        ),
    ),
    (
        QUOTED,
        ("--", "from:"),
        pattern(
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
            "disclaimer:",
            "registered ",
            "unsubscribe",
        ),
        pattern(
            rf"""{_OPENS}(?:(?:confidentiality(?: notice| note)?|disclaimer|important|notice) ?[:-]\s*+)?(?:
            (?:the (?:information|contents?) ~)?this (?:e-?mail|message|communication|transmission)\b~\n?~
            (?:(?:is|are|be|contains?) (?:strictly |private and |legally )?(?:confidential|privileged)
            |intended (?:solely|only|for the)|been (?:scanned|checked) for viruses)
            |if you (?:are not the intended recipient|(?:have )?received this (?:e-?mail
            |message) (?:in error|by mistake))
            |please consider the environment before|(?:any|the) (?:views|opinions) ~(?:expressed
            |presented) ~those of
            |the information ~intended (?:solely|only) for the|(?<=\n)disclaimer:(?= (?!I\b|my\b))
            |(?-i:\p{{Lu}})[^\n.]{{0,80}}[ ]registered in (?:england|scotland)(?=~(?:number|no\b|office))
            |to unsubscribe(?: from this (?:group|list|mailing)|, (?:click|visit|send))
            |reply to this email directly
            |you(?: are|'re) receiving this (?:e-?mail|message|because)
            |(?:diese e-?mail|ce message|este (?:mensaje|correo)|dit (?:e-?mail)?bericht) ~
            (?:vertr[ao]u|confiden[tc]i)
            ){_PARAGRAPH}"""
        ),
    ),
    (
        DISCLAIMER,
        ("from outside", "[external"),
        pattern(
            r"""\[external(?: e-?mail)?\]:?|(?:(?:caution|warning
            |external e-?mail)[:!] ?)?this (?:e-?mail|message)
            [ ](?:originated|came|was sent) from outside~\.(?:\s(?:do not|don't) (?:click
            |open)[^.]{0,200}\.)?"""
        ),
    ),
    (
        SIGNATURE,
        (
            "sent from",
            "sent with",
            "发自我的",
            "outlook for",
            "gesendet",
            "envoyé de",
            "enviado d",
            "verzonden",
            "inviato da",
        ),
        pattern(
            r"""(?-i:Sent from (?:my|Mail for|Outlook|Yahoo)|Get Outlook for|Von meinem(?=~gesendet)
            |Envoyé de mon
            |Enviado (?:desde mi|do meu)|Verzonden vanaf mijn|Inviato da|Sent with Proton|发自我的)
            (?=~(?:phone|ipad|android|ios|galaxy|samsung|windows|blackberry|mobile
            |huawei|e?mail|手机))[^\n.,]{0,45}+\.?(?=\s*(?:\n|$))"""
        ),
    ),
    (
        SIGNATURE,  # of an e-mail whose line breaks were lost
        ("regards", "sincerely", "faithfully", "wishes", "grü", "cordial", "saludo", "tamente", "groet"),
        pattern(
            rf"(?<=[.!?] {{1,3}}){REGARDS}(?:, ?| )(?!I\b){PROPER}(?=$|[ ,|] ?(?-i:\p{{Lu}}|\|))[^\n]*+$"
        ),
    ),
    (
        SIGNATURE,  # the same, with no farewell
        ("thanks,", "you,", "cheers,", "best,", "--", "—", " | "),
        pattern(
            rf"""(?<=[.!?] {{1,3}})(?:{CHEERS}, (?!I\b)(?:{PROPER} ?){{1,2}}$
            |(?:(?:{CHEERS},|--|—) ?{PROPER} {PROPER}(?:,| \|)|{PROPER} {PROPER} \|(?=[^\n]*\
            |)) (?-i:\p{{Lu}})[^\n]*+$)"""
        ),
    ),
    (
        SIGNATURE,
        ("hi ", "hello ", "dear "),
        pattern(rf"^(?:hi|hello|dear)(?: (?!I\b)(?:{PROPER}|{ADDRESSEE})){{1,3}},(?= \S)"),
    ),
    (
        PLACEHOLDER,
        ("omitted", "<", "[", "attached)", "deleted", "missed ", "has joined", "has left", "end-to-end"),
        pattern(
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
        ("<@", "<!", "<#", "rt @", "<at", "[~", "@[", "u/", " ^"),
        pattern(
            r"""<(?:@|#(?=(?-i:[A-Z\d]{6}))|!(?=here|channel|everyone|subteam))[^<>\s]{1,80}>:?
            |\b(?-i:RT) @\w{1,30}:?|<at\b[^<>]*>~</at>|\[\x7e[\w.:-]{1,80}\]|@\[~\](?:\(\S*\))?
            |(?<!\S)/?(?-i:u)/[\w-]{3,20}|(?<=[.!?] )\^(?-i:[A-Z]{2,3})$"""
        ),
    ),
)
FULL_HANDLE = LazyPattern(r"(?<!\w)@\p{Lu}\p{Ll}+ (\p{Lu}[\p{L}'’-]+)")  # may be a first name and a surname
# Only where a file has many: elsewhere it is as likely to be "@media" or "@Override".
AT_NAME = pattern(
    r"""(?:\b(?:via|cc):? )?(?<![\p{Latin}\d_@`/=+-]|\w\.)@(?:\p{Han}\w{1,15}(?=[\s:：])|\d{5,}\b
    |(?!\d)[\p{Latin}\p{Cyrillic}\d_]{2,30}+(?:[.@-][a-z\d_]++){0,4}+)
    (?![(/=`]| (?:annotation|decorator|directive))(?:[:,](?= ))?"""
)
