"""The eight standard corpora. They may not be redistributed, so each is fetched on request and cached."""

import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from textswarm.core.caching import CACHE_VARIABLE, cache_folder
from textswarm.core.errors import SettingError, TextswarmError
from textswarm.core.progress import Progress, silent
from textswarm.tables.reading import Corpus

HOST = "https://raw.githubusercontent.com"
MIRROR_VARIABLE = "TEXTSWARM_CORPORA_URL"
LABEL_COLUMN = "label"
TIMEOUT_SECONDS = 20
_R8 = "ash-sha/Frequency-Weighting/ac4f02024795bb562088e88c8a0d73627626e5ea"
_SHORT = "rashadulrakib/short-text-clustering-enhancement/f363b66e6fd51f9dd1db679d2a9ce55538ab9868/data"


@dataclass(frozen=True)
class Source:
    description: str
    path: str
    sha256: str


CORPORA = {
    "r8-test": Source(
        "2,189 Reuters stories in 8 classes",
        f"{_R8}/r8-test-all-terms.txt",
        "3a3720955a3189b59ffe0000250d5ff69109c3df98257d4aff1f72fcfbdf1795",
    ),
    "r8-train": Source(
        "5,485 Reuters stories in 8 classes",
        f"{_R8}/r8-train-all-terms.txt",
        "519f5b4768c257f6270a929363b7f7fede410597bde3602884ccfb978b3f32f2",
    ),
    "agnews": Source(
        "8,000 news leads in 4 classes",
        f"{_SHORT}/agnewsdataraw-8000",
        "9a3ecfb3d5daef1cdef2fa1cc23d1f1c23784220116c39072d6d8422f5781c06",
    ),
    "searchsnippets": Source(
        "12,340 web search snippets in 8 classes",
        f"{_SHORT}/search_snippets/search_snippets_true_text",
        "e39dbcb5d956c2a34d1a68727c18b05646dfd4921857f7f61beccf6481e94787",
    ),
    "stackoverflow": Source(
        "20,000 question titles in 20 classes",
        f"{_SHORT}/stackoverflow/stackoverflow_true_text",
        "e683a764d1c05828ee13828695fb273c3d61991b853af716da383061356e9ff5",
    ),
    "biomedical": Source(
        "20,000 paper titles in 20 classes",
        f"{_SHORT}/biomedical/biomedical_true_text",
        "a52cc072e35bfac1a971880ff3222239438cea24571b8910dd549f1831b34a04",
    ),
    "tweet": Source(
        "2,472 microblog posts in 89 classes",
        f"{_SHORT}/tweet-original-order.txt",
        "bd63058a56d4b2ff35eca50db6fdbdf51d4dbc222e16604cbcaad813c2831479",
    ),
    "googlenews-t": Source(
        "11,108 headlines in 152 classes",
        f"{_SHORT}/T",
        "4b4a5feeaa35e7e96e08203fe44f0b5b136c7d1e01eba3a282d25ae4ecae8f8c",
    ),
}


def fetch(name: str, progress: Progress = silent) -> Corpus:
    """A corpus with the columns `label` and `text`. Only a file with the pinned digest is kept or used."""
    if name not in CORPORA:
        raise SettingError(f"There is no standard corpus {name!r}: choose one of {', '.join(CORPORA)}.")
    progress(f"Fetching {name}", 0)
    lines = _file(name).read_bytes().decode().rstrip("\n").split("\n")
    rows = [line.rstrip("\r").partition("\t")[::2] for line in lines]
    return Corpus(pd.DataFrame(rows, columns=[LABEL_COLUMN, "text"], dtype=str), ("text",), name=name)


def _file(name: str) -> Path:
    import pooch
    import requests

    source = CORPORA[name]
    url = f"{os.environ.get(MIRROR_VARIABLE, HOST).rstrip('/')}/{source.path}"
    path = cache_folder("corpora") / f"{name}.tsv"
    pooch.get_logger().setLevel("WARNING")
    try:
        download = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
        return Path(
            pooch.retrieve(url, f"sha256:{source.sha256}", path.name, path.parent, downloader=download)
        )
    except requests.RequestException:
        raise TextswarmError(
            f"{name} could not be downloaded: connect to the internet once, or save {url} as {path}."
        ) from None
    except ValueError:
        raise TextswarmError(
            f"The download of {name} is not the published file, and was discarded: try another network."
        ) from None
    except OSError as error:
        raise TextswarmError(
            f"{name} cannot be kept in {path.parent} ({error.strerror}): set {CACHE_VARIABLE} elsewhere."
        ) from None
