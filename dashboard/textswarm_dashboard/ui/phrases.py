"""Small pieces of wording."""

import re


def cut(text: str, limit: int) -> str:
    """On one line, and with an ellipsis if it is longer than `limit`."""
    line = " ".join(text[: 4 * limit].split())
    return line if len(line) <= limit and len(text) <= 4 * limit else line[: limit - 1].rstrip() + "…"


def space_title(name: str) -> str:
    return "TF-IDF" if name == "tfidf" else name.title()


def file_name(source: str, ending: str) -> str:
    """A name for a download that is safe in a header and on every system."""
    stem = re.sub(r"[^\w-]+", "-", source.rsplit(".", 1)[0])[:60].strip("-")
    return f"{stem or 'texts'}-{ending}"
