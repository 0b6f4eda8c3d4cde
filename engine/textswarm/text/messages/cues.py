"""The wording and the shapes of whole lines that are not the message."""

import re

import regex

from textswarm.text.patterns import LazyPattern

SIGNATURE, QUOTED, DISCLAIMER = "Greeting or signature", "Quoted reply", "Disclaimer"
TEMPLATE, LOG, HANDLE, PLACEHOLDER = "Template", "Log or code", "Handle", "Placeholder"
REPEATED = "Repeated footer or heading"


def pattern(source: str) -> LazyPattern:
    """Spaces count, line breaks do not, and "~" stands for a few characters of the same line."""
    return LazyPattern(re.sub(r"\n\s*", "", source).replace("~", r"[^\n]{0,120}?"), regex.IGNORECASE)


PROPER = r"(?-i:\p{Lu}[\p{L}'’-]{0,25}+\.?)"
ADDRESSEE = "all|there|team|support|everyone|folks|sir|madam|or|und|zusammen"
REGARDS = r"""(?:(?:with |many thanks and |thanks (?:and|&) )?(?:kind(?:est)?|best|warm
    (?:est)?) (?:regards|wishes)
    |(?:thanks (?:and|&) )?regards|(?:yours )?(?:sincerely|faithfully)(?: yours)?|yours truly
    |(?:mit )?(?:freundlichen?|besten?|viele|liebe|herzlichen?) grü(?:ß|ss)en?|(?:bien )?cordialement
    |(?:un )?saludos?(?: cordiales)?|atentamente|atenciosamente|cumprimentos|(?:cordiali|distinti) saluti
    |(?:met )?vriendelijke groet(?:en)?|med vänliga hälsningar|med ven+lig hilsen|pozdrawiam|с уважением
    |(?:以上、?)?(?:どうぞ)?(?:よろしく|宜しく)お願い(?:いたし|致し|し)ます。?)"""
CHEERS = r"""(?:(?:many )?thanks(?: again| in advance| a lot)?|thank you(?: in advance)?|cheers
    |thank(?:s| you) (?:so much|very much|for your (?:help|time|support|assistance))|take care
    |(?:all the )?best
    |have a (?:nice|good|great) (?:day|weekend)|warmly|respectfully|yours|thx|kr|br|rgds|mfg|lg|vg|gruß
    |danke|merci|gracias|grazie|groet(?:en|jes)?|mvg|mvh|此致|敬礼)"""
_FROM = r"\*{0,2}(?:from|von|de|van|da|发件人) ?[:：]"
_HEADER = r"""\*{0,2}(?:from|sent|to|cc|bcc|date|reply-to|von|gesendet|an|datum|de|envoyé|à|enviado
    (?: el)?|para|fecha
    |van|verzonden|aan|da|inviato|发件人|发送时间|收件人) ?[:：]"""
_SUBJECT = r"\*{0,2}(?:subject|betreff|objet|asunto|onderwerp|oggetto|assunto|主题) ?[:：]\*{0,2}"

GREETING = pattern(
    rf"""(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|greetings|hallo|guten tag
    |sehr geehrte[r]?|bonjour
    |hola|buenos días|estimad[oa]s?|olá|buongiorno|geachte|你好|您好),?
    (?: (?:{PROPER}|{ADDRESSEE})){{0,3}}[ ,:!.，：]*"""
)
FAREWELL = pattern(rf"(?:{CHEERS} (?:and|&) )?{REGARDS}(?: ?[/|] ?{REGARDS})*[ ,.!]*+(?:{PROPER} ?){{0,4}}")
THANKS = pattern(rf"{CHEERS}[ ,.!]*+|-- ?|—|[-_=*]{{3,}}")
THANKS_AND_NAME = pattern(rf"(?:{CHEERS},|--|[—~]) ?(?:{PROPER} ?){{1,3}}")
NAME = pattern(
    rf"""[-–—*_ ]*+{PROPER}(?: (?:{PROPER}|van|von|de|der|da|la)){{0,3}}(?<![\p{{L}}]{{3}}\.)[*_]*+
    (?: ?[,|(–-] ?(?-i:\p{{Lu}}).*)?"""
)
ROLE = pattern(
    r""".*\b(?-i:Manager|Officer|Director|Engineer|Analyst|Supervisor|Coordinator|Administrator|Assistant|Lead
    |Specialist|Consultant|Executive|President|Head of|CEO|CTO|Department|Ltd|Limited|Inc|LLC|GmbH|PLC)\b.*"""
)
SMALL_PRINT = pattern(
    r"""\b(?:confidential|privileged|addressee|recipients?|liability|unauthori[sz]ed|prohibited|disclaimer
    |unsubscribe|copyright|all rights|registered (?:in|office|charity)|privacy (?:policy|notice)|follow us
    |do not reply|automatically generated|vertraulich\w*|destinata(?:ire|rio)s?)\b|©"""
)
FIRST_PERSON = pattern(r"\b(?:i|me|my)\b")
AFTERTHOUGHT = pattern(r"(?:p\.? ?p?\.?s\b|also\b|btw\b|oh\b|edit\b|update\b).*")
FORWARDED = pattern(
    r"[- ]*+(?:(?:begin )?forwarded message|weitergeleitete nachricht|message transféré)[-: ]*"
)
HEADER, SUBJECT = pattern(_HEADER + ".*"), pattern(_SUBJECT)
FROM = pattern(_FROM + ".*")
WROTE = pattern(r".{0,160}(?:\b(?:wrote|writes|said|schrieb|a écrit ?|escribió)|@\S+>|\d:\d\d.*):")
QUOTE = pattern(r"(?:>|&gt;)++(?![=<._:-]| ?[\d$£€]+(?:%| ?(?:h|min|day|week|year))).*")
HEADING = pattern(r"#{1,6} \S.*|\*\*[^*]+\*\*:?|h[1-6]\. .*")
_SECTION = r"(?:#{1,6} |h[1-6]\. )?[*_]{0,2}(?:%s)(?: \(.{0,60}\))?[*_:? ]*"
ASKING_HEADING = pattern(
    _SECTION
    % """describe the (?:bug|problem|issue|solution.{0,20})|(?:bug |problem )?description|summary
    |what happened
    |(?:steps |how )?to reproduce(?: the behaviou?r)?|(?:expected|actual|current) (?:behaviou?r|results?)
    |is your feature request related.{0,40}|describe alternatives.{0,25}|what did you expect.{0,20}
    |additional (?:context|information)"""
)
SETUP_HEADING = pattern(
    _SECTION
    % r"""(?:your )?environment|(?:\w+ )?versions?|system(?: info\w*)?|os|operating system|platform
    |browsers?|desktop
    |smartphone|(?:relevant )?logs?(?: output)?|stack ?trace|screenshots?|checklist|code of conduct"""
)
FORM_LINE = pattern(
    r"""[-*] \[ \] .*|[-*] \[x\] I\b.*|_no response_|a clear and concise description of .*
    |[-*]? ?\**(?:os|operating system|browser|platform|(?:\w+ )?version)\**:\** ?(?:\S+ ){0,3}\S*"""
)
FIELD = pattern(
    r"""(?:(?:full |first |last |user ?)?name|e-?mail(?: address)?|(?:tele)?phone(?: number)?|company
    |department
    |priority|submitted (?:by|on)|requester|(?:ticket|employee|customer) (?:id
    |number)) ?: ?(?:\S+ ){0,3}\S*"""
)
LEVEL = r"(?-i:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL|SEVERE)"
LOG_LINE = pattern(
    rf"""\[?(?:[\d/.-]{{8,10}}[T ]|[a-z]{{3}} +\d\d? )?\d\d:\d\d:\d\d[\d.,:+Z]*+\]?+
    (?![ -]*+(?!Error|Warning|Info|Debug)(?:{PROPER} ?){{1,3}}(?<=(?-i:\p{{Ll}})):).*
    |\[?{LEVEL}[\]: ].*|\[ *\d+\.\d{{3,}}\].*|(?-i:[VDIWE])/\w+.*:.*|npm (?:err!|warn).*
    |\[?[\d/.-]{{8,10}}[T ]\d\d:\d\d\] [^:]*|(?-i:[IWEF])\d{{4}} \d\d:\d\d:.*
    |\[[\w.:/-]+\]:? (?-i:\p{{Ll}}).*\d.*
    |\{{".+":.*|(?:\w+=(?:"[^"]*+"|\S++) ?){{3,}}|[\^~]{{3,}}|\$ [a-z].*
    |(?=.*\b(?=[a-f]*\d+[a-f]+\d)[\da-f]{{8,}}\b).*[^.!?]|[\w.]+(?: = [\w.]+)?\(.*\);?
    |at [\w$<>`]+\.[\w$.<>`]+\(.*\)(?: in .*)?
    |at [\w$.<>/ ]+\(.*[:.].*\)|at \S+:\d+(?::\d+)?|file ".+", line \d+.*|traceback \(most recent call last\):
    |(?:caused by: |exception in thread .*)?(?-i:[\w.$]+(?:Error|Exception))(?::.*)?|\.\.\. \d+ more
    |#\d+ +0x.*
    |[\d.]{{7,15}} \S+ \S+ \[.*"""
)
