"""How a delimited file separates and quotes its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from textswarm.tables.reading.decoding import lines
from textswarm.tables.reading.grid import Row
from textswarm.tables.reading.header import CONVINCING, MAX_TITLE_ROWS, evidence, is_blank, is_figure
from textswarm.tables.reading.names import is_question, is_usual_name

_USUAL_SEPARATORS = "\t;|,"  # the rarer in prose, the earlier: the first wins a tie
_RARE_SEPARATORS = ":~^¦§\x1f\x01 "
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 300
_NO_SEPARATOR = "\udfff"  # a lone surrogate, which `lines` never yields

csv.field_size_limit(2**31 - 1)  # the default refuses a cell of over 128 kB


@dataclass(frozen=True)
class Dialect:
    separator: str  # "" for a single column
    quote: str = '"'  # "" where quotation marks are ordinary characters
    escape: str = ""
    padded: bool = False  # a space follows every separator

    def rows(self, text: str) -> Iterator[Row]:
        return csv.reader(
            lines(text),
            delimiter=self.separator or _NO_SEPARATOR,
            quotechar=self.quote or None,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            escapechar=self.escape or None,
            skipinitialspace=self.padded,
        )

    def mend_quotes(self, text: str) -> tuple[str, list[int]]:
        """Quotes properly each cell that opens a quotation and does not end with it, which would otherwise
        swallow the rows after it. Also returns where those cells were."""
        if not self.quote or self.escape:
            return text, []
        q, ends = re.escape(self.quote), re.escape(self.separator) + r"\r\n"
        start = rf"{q}(?<![^{ends}]{q})"
        if self.padded:
            start = rf"{q}(?:(?<![^{ends}]{q})|(?<=[{ends}] {q}))"
        sound = rf"(?:[^{q}]++|{q}{q})*+{q}(?= *(?:[{ends}]|\Z))"
        undoubled = rf"(?P<inner>[^\r\n{q}]*+(?:{q}[^\r\n{q}]*+{q}[^\r\n{q}]*+){{1,9}}?){q}(?![^{ends}])"
        pieces, places, done = [], [], 0
        for cell in re.finditer(rf"{start}(?:{sound}|{undoubled}|(?P<stray>[^{ends}]*))", text):
            if cell.lastgroup:
                content = cell["inner"] if cell.lastgroup == "inner" and self.separator else cell[0]
                doubled = content.replace(self.quote, self.quote * 2)
                pieces += [text[done : cell.start()], self.quote, doubled, self.quote]
                places.append(cell.start())
                done = cell.end()
        return "".join([*pieces, text[done:]]), places


def find_dialect(text: str, separator: str | None, quote: str | None, *, expect_table: bool) -> Dialect:
    """Whatever is None is guessed. Without `expect_table`, prose gets the benefit of the doubt."""
    sample = text[:_SAMPLE_CHARACTERS]
    mark = '"' if quote is None else quote
    candidates = [Dialect(each, mark) for each in (_USUAL_SEPARATORS if separator is None else [separator])]
    candidates = [_with_padding(each, sample) for each in candidates if each.separator != mark or not mark]
    fits = {each: _fit(each, sample, expect_table) for each in candidates}
    best = max(fits, key=fits.__getitem__)
    if quote is None and (fits[best] < 1 or sample.startswith("'") or '\\"' in text):
        unusual = _unusual_dialect(text, best.separator if fits[best] else separator)
        if unusual and _fit(unusual, sample, expect_table) >= max(fits[best], 0.9):
            return unusual
    if separator is None and not fits[best]:
        best = Dialect("", mark)
    return replace(best, quote="") if quote is None and _quotes_are_text(best, text) else best


def _sample_rows(dialect: Dialect, sample: str) -> list[Row]:
    rows = dialect.rows(dialect.mend_quotes(sample)[0])
    written = list(islice((row for row in rows if not is_blank(row)), _SAMPLE_ROWS))
    cut_short = len(sample) == _SAMPLE_CHARACTERS and len(written) > 1
    return written[:-1] if cut_short else written


def _with_padding(dialect: Dialect, sample: str) -> Dialect:
    """Typed by hand as "a, b, c", in the header and below it."""
    if dialect.separator in ("", "\t", " ") or f"{dialect.separator} " not in sample:
        return dialect
    rows = [row for row in _sample_rows(dialect, sample) if len(row) > 1]
    if not rows or not all(cell.startswith(" ") for cell in rows[0][1:] if cell):
        return dialect
    return replace(dialect, padded=sum(row[1].startswith(" ") for row in rows) > len(rows) / 2)


def _fit(dialect: Dialect, sample: str, expect_table: bool) -> float:
    """The share of rows that split into the usual number of cells; 0 where this is no table's separator."""
    if not dialect.separator or dialect.separator not in sample:
        return 0
    rows = _sample_rows(dialect, sample)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width, agreeing = widths.most_common(1)[0]
    start = next(index for index, row in enumerate(rows) if len(row) > 1)
    full = next(index for index, row in enumerate(rows) if len(row) == width)
    if start > MAX_TITLE_ROWS:
        return 0
    split, even = widths.total() / (len(rows) - start), agreeing / (len(rows) - full)
    named = any(_names_columns(rows[index], rows[index + 1 :], dialect) for index in {start, full})
    if named:
        is_table = split >= 0.5
    elif dialect.separator == "\t":
        is_table = split >= 0.8 and widths.total() > start and any(all(row[:2]) for row in rows if row[1:])
    elif dialect.separator in _RARE_SEPARATORS or (start and _heads_one_column(rows[0][0])):
        is_table = False
    else:
        tight = not dialect.padded and sum(map(_is_tight, rows)) >= 0.8 * widths.total()
        keyed = all(is_figure(row[0]) for row in rows[full + 1 :]) and len(rows) > full + 2
        is_table = (
            split >= 0.9 and widths.total() > start and (keyed or (tight and even >= 0.8 and expect_table))
        )
    return agreeing / len(rows) if is_table else 0


def _is_tight(row: Row) -> bool:
    """Whether any separator is not punctuation, which has a space after it or stands within a number."""
    return any(
        not after.startswith(" ")
        and not (re.search(r" \W?\d{1,3}$", before[-6:]) and re.match(r"\d+ ", after))
        for before, after in pairwise(row)
    )


def _heads_one_column(cell: str) -> bool:
    return is_usual_name(cell) or is_question(cell) or " " not in cell.strip()


def _names_columns(row: Row, below: list[Row], dialect: Dialect) -> bool:
    if dialect.separator in _RARE_SEPARATORS or dialect.padded:
        if sum(len(other) == len(row) for other in below) < (0.9 if dialect.separator == " " else 0.5) * len(
            below
        ):
            return False
        if not any(map(is_usual_name, row)):
            return False
    elif all(cell.startswith(" ") for cell in row[1:]):
        return False
    return evidence(row, below) >= CONVINCING


def _unusual_dialect(text: str, separator: str | None) -> Dialect | None:
    """A rare separator, single quotes or backslash escapes, if CleverCSV finds them and they hold up."""
    import clevercsv

    if separator == "":
        return None
    head = "".join(islice(lines(text[:8000].replace("\0", "")), 40))
    allowed = [separator] if separator else [*_USUAL_SEPARATORS, *_RARE_SEPARATORS]
    found = clevercsv.Detector().detect(head, delimiters=allowed)
    if found is None or not found.delimiter or found.delimiter not in allowed:
        return None
    plain = Dialect(found.delimiter)
    if found.quotechar == "'" and not (single := replace(plain, quote="'")).mend_quotes(text)[1]:
        return single
    # Backslashes in paths and formulas must survive, so every one of them has to be an escape.
    only_escapes = "\\" not in re.sub(rf'\\[\\"\r\n{re.escape(found.delimiter)}]', "", text)
    if '\\"' in text and only_escapes and plain.mend_quotes(text)[1]:
        return replace(plain, escape="\\")
    return None if found.delimiter in _USUAL_SEPARATORS else plain


def _quotes_are_text(dialect: Dialect, text: str) -> bool:
    """Tab-separated files and lists are often written with no quoting, whatever marks their texts hold."""
    if dialect.separator not in ("\t", "") or '"' not in text:
        return False
    ends = dialect.separator + r"\r\n"
    quoted = re.compile(rf'"(?<![^{ends}]")(?:[^"]++|"")*+"(?![^{ends}])')
    tabs = Counter(line.count("\t") for line in islice(lines(text[:_SAMPLE_CHARACTERS]), _SAMPLE_ROWS))
    usual = tabs.most_common(1)[0][0]
    needed = 0
    for cell in quoted.finditer(text):
        if dialect.separator and "\n" in cell[0]:
            first, last = text.rfind("\n", 0, cell.start()) + 1, text.find("\n", cell.end())
            spanned = text[first : last if last >= 0 else None].split("\n")
            if usual and all(line.count("\t") == usual for line in spanned) and len(tabs) == 1:
                return True  # two stray marks with whole rows between them
        needed += bool(re.search(r'["\t\r\n]' if dialect.separator else r'[",;\r\n]', cell[0][1:-1]))
    # A program that quotes cells quotes every cell that holds a mark.
    stray = len(re.findall(r'"[^\r\n]*', quoted.sub("", text)))
    return stray > needed
