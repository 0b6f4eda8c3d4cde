"""Sentence vectors: MiniLM through onnxruntime, or any sentence-transformers model through the extra."""

import os
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from textswarm.core.arrays import Floats, unit_rows
from textswarm.core.progress import Progress, silent
from textswarm.spaces import vector_cache
from textswarm.spaces.model_files import (
    DOWNLOAD_MB,
    ENGLISH_MODEL,
    ModelUnavailable,
    fetch_model,
    files_in,
    model_ready,
)
from textswarm.text import Documents

__all__ = ["DOWNLOAD_MB", "ModelUnavailable", "encode", "fetch_model", "model_for", "model_ready"]

MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_MOST_TOKENS = 256  # the length that MiniLM was published with
_MOST_CHARACTERS = 4_000  # well past that many tokens, and spares tokenising a very long text
_CHUNK = 256  # texts between reports of progress


def model_for(documents: Documents, named: str) -> str:
    """The model that the user named, or else one that reads these texts' languages."""
    others = [code for code in documents.vocabulary.languages if code != "en"]
    if named or not others:
        return named or ENGLISH_MODEL
    if find_spec("sentence_transformers") is None:
        raise ModelUnavailable(
            f"The meaning space's model reads only English, and these texts hold {', '.join(others)}: "
            "use the words space, or add a multilingual model with pip install 'textswarm[transformers]'."
        )
    return MULTILINGUAL_MODEL


def encode(texts: list[str], model: str = ENGLISH_MODEL, progress: Progress = silent) -> Floats:
    """A unit vector for each text."""

    def compute() -> Floats:
        files = fetch_model(progress) if model == ENGLISH_MODEL else files_in(Path(model))
        reader = _onnx_reader(*files) if files else _transformers_reader(model)
        chunks = []
        for start in range(0, len(texts), _CHUNK):
            progress("Reading for meaning", start / len(texts))
            chunks.append(reader([text[:_MOST_CHARACTERS] for text in texts[start : start + _CHUNK]]))
        return unit_rows(np.concatenate(chunks, dtype=np.float32))

    return vector_cache.remembered(model, texts, compute)


@lru_cache(maxsize=1)
def _onnx_reader(network: Path, vocabulary: Path) -> Any:
    try:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        tokenizer = Tokenizer.from_file(os.fspath(vocabulary))
    except Exception as error:  # neither library's errors share a narrower base
        raise _would_not_load("The meaning model", error) from error
    tokenizer.truncation, tokenizer.padding = Truncation(max_length=_MOST_TOKENS), None
    compiled = tokenizer.compile()
    wanted = [entry.name for entry in session.get_inputs()]

    def read_one(text: str) -> Floats:
        # Alone, not in a batch: the quantised model scales each batch as a whole, so that a text's vector
        # would depend on its companions.
        ids = np.array([compiled.encode(text.encode(errors="replace").decode()).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return session.run(None, {name: inputs[name] for name in wanted})[0][0].mean(axis=0)

    def read(texts: list[str]) -> Floats:
        from joblib import Parallel, delayed

        return np.array(Parallel(-1, backend="threading", batch_size=16)(map(delayed(read_one), texts)))

    return read


@lru_cache(maxsize=1)
def _transformers_reader(model: str) -> Any:
    if find_spec("sentence_transformers") is None:
        raise ModelUnavailable(
            f"{model!r} is not a folder with tokenizer.json and an ONNX model. Name one, or add "
            "sentence-transformers models with pip install 'textswarm[transformers]'."
        )
    try:
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(model).encode
    except (ImportError, OSError, ValueError) as error:
        raise _would_not_load(f"The model {model!r}", error) from error


def _would_not_load(subject: str, error: Exception) -> ModelUnavailable:
    cause = str(error).partition("\n")[0][:200]
    return ModelUnavailable(f"{subject} would not load ({cause}): use the words space.")
