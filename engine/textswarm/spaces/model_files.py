"""Where the meaning space's model comes from: a folder, or one download."""

import os
from pathlib import Path
from typing import Any

from textswarm.core.errors import TextswarmError
from textswarm.core.progress import Progress, silent

ENGLISH_MODEL = "Xenova/all-MiniLM-L6-v2"
DOWNLOAD_MB = 24
FOLDER_VARIABLE = "TEXTSWARM_MODEL"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"


class ModelUnavailable(TextswarmError):
    """The meaning space cannot serve this request. The words space can."""


def files_in(folder: Path) -> tuple[Path, Path] | None:
    """A folder's network and tokenizer, if it has both."""
    networks = [folder / name for name in _NETWORKS if (folder / name).is_file()]
    return (networks[0], folder / _TOKENIZER) if networks and (folder / _TOKENIZER).is_file() else None


def model_ready() -> bool:
    return _on_this_machine() is not None


def fetch_model(progress: Progress = silent) -> tuple[Path, Path]:
    """The default model's network and tokenizer, downloaded if this machine lacks them."""
    if files := _on_this_machine():
        return files
    if os.environ.get(FOLDER_VARIABLE):
        raise ModelUnavailable(
            f"The folder in {FOLDER_VARIABLE} needs {_TOKENIZER} and {_NETWORKS[0]}: put them there, "
            "or use the words space."
        )
    return _download(_NETWORKS[0], progress), _download(_TOKENIZER, silent)


def _on_this_machine() -> tuple[Path, Path] | None:
    if folder := os.environ.get(FOLDER_VARIABLE):
        return files_in(Path(folder))
    from huggingface_hub import try_to_load_from_cache

    tokenizer = try_to_load_from_cache(ENGLISH_MODEL, _TOKENIZER, revision=_REVISION)
    return files_in(Path(tokenizer).parent) if isinstance(tokenizer, str) else None


def _download(name: str, progress: Progress) -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Reporter(tqdm):
        received = 0.0

        def __init__(self, **options: Any):
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            self.received += n or 0
            progress("Downloading the model", min(1, self.received / (DOWNLOAD_MB * 1e6)))

    progress("Downloading the model", 0)
    try:
        return Path(hf_hub_download(ENGLISH_MODEL, name, revision=_REVISION, tqdm_class=Reporter))
    except OSError as error:
        raise ModelUnavailable(
            f"The meaning model ({DOWNLOAD_MB} MB) could not be downloaded: connect to the internet once, "
            f"put a copy's folder in {FOLDER_VARIABLE}, or use the words space."
        ) from error
