"""Where downloads and costly results are kept between runs."""

import os
from pathlib import Path

import platformdirs

CACHE_VARIABLE = "TEXTSWARM_CACHE"


def cache_folder(kind: str) -> Path:
    return Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("textswarm")) / kind
