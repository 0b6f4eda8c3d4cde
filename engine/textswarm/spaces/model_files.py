"""Where a sentence model comes from: a folder, or one download."""

import hashlib
import os
import secrets
import time
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from textswarm.core.errors import TextswarmError
from textswarm.core.progress import Progress, silent
from textswarm.spaces.networks.folder import CHECKPOINT, NETWORKS, TOKENIZER, Folder

FOLDER_VARIABLE = "TEXTSWARM_MODEL"
_CONNECT_SECONDS = 4
_REST_SECONDS = 60  # after a download that was slow to fail
_ABANDONED_SECONDS = 600  # a part that has not grown for so long was left by a killed process


class ModelUnavailable(TextswarmError):
    """The meaning space cannot serve this request. The words space can."""


@dataclass(frozen=True)
class Published:
    name: str  # on the Hugging Face Hub
    title: str
    revision: str
    files: dict[str, str]  # each with its SHA-256
    megabytes: int
    languages: frozenset[str]


ENGLISH = Published(
    "Xenova/all-MiniLM-L6-v2",
    "meaning model",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        NETWORKS[0]: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
    24,
    frozenset({"en"}),
)
_MANY_LANGUAGES = (
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko lt lv mr ms my nl no pl pt "
    "ro ru sk sl sq sr sv th tr uk ur vi zh"
)
MULTILINGUAL = Published(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "multilingual model",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    {
        "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        "sentence_bert_config.json": "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f",
        TOKENIZER: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        CHECKPOINT: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
    480,
    frozenset(_MANY_LANGUAGES.split()),
)
PUBLISHED = {model.name: model for model in (ENGLISH, MULTILINGUAL)}
ENGLISH_MODEL, MULTILINGUAL_MODEL, DOWNLOAD_MB = ENGLISH.name, MULTILINGUAL.name, ENGLISH.megabytes
_resting: dict[Path, tuple[float, str]] = {}  # until when a model is not asked for again, and why


def model_ready(model: str = ENGLISH_MODEL) -> bool:
    """Whether one of the published models can be used without a download."""
    folder = _named_folder(model)
    return (folder.path / TOKENIZER).is_file() if folder else not _missing(PUBLISHED[model])


def fetch_model(progress: Progress = silent, model: str = ENGLISH_MODEL) -> Folder:
    """The folder of one of the published models, downloaded if this machine lacks it."""
    if folder := _named_folder(model):
        if not (folder.path / TOKENIZER).is_file():
            raise ModelUnavailable(
                f"The folder in {FOLDER_VARIABLE} needs {TOKENIZER} and {NETWORKS[0]}: put them there, "
                "or use the words space."
            )
        return folder
    published, began = PUBLISHED[model], time.monotonic()
    until, refusal = _resting.get(_snapshot(published), (began, ""))
    if began < until and _missing(published):
        raise ModelUnavailable(refusal)
    try:
        _fetch(published, progress)
    except ModelUnavailable as error:
        # Every run asks for the default model, and behind a firewall each would wait for it.
        if model == ENGLISH_MODEL and time.monotonic() - began >= _CONNECT_SECONDS:
            _resting[_snapshot(published)] = time.monotonic() + _REST_SECONDS, str(error)
        raise
    return Folder(_snapshot(published))


def _fetch(model: Published, progress: Progress) -> None:
    stage, received = f"Downloading the {model.title} ({model.megabytes} MB, once)", 0
    for name in _missing(model):
        progress(stage, received / (model.megabytes * 1e6))
        with closing(_download(model, name)) as sizes:
            for size in sizes:
                received += size
                progress(stage, min(1, received / (model.megabytes * 1e6)))


def _named_folder(model: str) -> Folder | None:
    named = os.environ.get(FOLDER_VARIABLE)
    return Folder(Path(named)) if named and model == ENGLISH_MODEL else None


def _snapshot(model: Published) -> Path:
    """Where the Hub's own client keeps the model, so that either finds what the other fetched."""
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, f"models--{model.name.replace('/', '--')}/snapshots", model.revision)


def _missing(model: Published) -> list[str]:
    return [name for name in model.files if not (_snapshot(model) / name).is_file()]


def _download(model: Published, name: str) -> Generator[int, None, None]:
    """Put one file in place, whole or not at all, and yield the size of each piece as it arrives.

    `hf_hub_download` tries again for minutes where there is no connection, and reports only every 10 MB.
    """
    path = _snapshot(model) / name
    part = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    digest = hashlib.sha256()
    try:
        with closing(_pieces(model, name)) as pieces:
            path.parent.mkdir(parents=True, exist_ok=True)
            for old in path.parent.glob(f"{path.name}.*.part"):
                if time.time() - old.stat().st_mtime > _ABANDONED_SECONDS:
                    old.unlink()
            with part.open("xb") as file:
                for piece in pieces:
                    digest.update(piece)
                    yield file.write(piece)
                    if file.tell() > model.megabytes * 1e6:
                        break
        if digest.hexdigest() != model.files[name]:
            raise _not_downloaded(model, "what arrived is not the published file")
        part.replace(path)
    except OSError as error:
        raise ModelUnavailable(
            f"The {model.title} ({model.megabytes} MB) cannot be kept in {path.parent} ({error.strerror}): "
            "free some space, set HF_HOME to another folder, or use the words space."
        ) from error
    finally:
        with suppress(OSError):
            part.unlink()


def _pieces(model: Published, name: str) -> Generator[bytes, None, None]:
    try:
        from huggingface_hub import constants, get_session, hf_hub_url

        address = hf_hub_url(model.name, name, revision=model.revision)
        silence = constants.HF_HUB_DOWNLOAD_TIMEOUT
        with get_session().stream(
            "GET", address, timeout=(_CONNECT_SECONDS, silence, silence, silence)
        ) as reply:
            reply.raise_for_status()
            yield from reply.iter_bytes(256 * 1024)
    except Exception as error:  # a SOCKS proxy raises ImportError, and a malformed one ValueError
        raise _not_downloaded(model, _cause(error)) from error


def _cause(error: Exception) -> str:
    """Never the error's own words, which may hold a proxy's password."""
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return "the proxy wants a password" if status == 407 else f"the server answered {status}"
    causes = {
        "OfflineModeIsEnabled": "HF_HUB_OFFLINE is set",
        "ProxyError": "the proxy refused",
        "ImportError": "a SOCKS proxy needs pip install socksio",
        "ValueError": "the proxy's address is not understood",
        "ReadTimeout": "the server fell silent",
        "RemoteProtocolError": "the connection was cut",
        "ReadError": "the connection was cut",
    }
    return causes.get(type(error).__name__, "there is no connection")


def _not_downloaded(model: Published, cause: str) -> ModelUnavailable:
    copy = (
        f"put a copy's folder in {FOLDER_VARIABLE}"
        if model is ENGLISH
        else "name a copy's folder as the model"
    )
    return ModelUnavailable(
        f"The {model.title} ({model.megabytes} MB) could not be downloaded ({cause}): "
        f"connect to the internet once, {copy}, or use the words space."
    )
