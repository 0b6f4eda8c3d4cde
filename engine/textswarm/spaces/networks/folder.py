"""A model's folder: which files it has, and what its configuration says."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from textswarm.core.arrays import Floats
from textswarm.spaces.networks import bert

TOKENIZER = "tokenizer.json"
CHECKPOINT = "model.safetensors"
NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_MOST_TOKENS = 256  # the length that MiniLM was published with
_OWN_MODULES = {"Transformer", "Pooling", "Normalize"}
_BEARING = ("json", "onnx*", "safetensors", "bin")


def _weighted_mean(tokens: Floats) -> Floats:
    return np.average(tokens, axis=1, weights=np.arange(1, tokens.shape[1] + 1))


# In the order in which sentence-transformers joins them, each with its flag in older configurations.
_POOLINGS: dict[str, tuple[str, Callable[[Floats], Floats]]] = {
    "cls": ("cls_token", lambda tokens: tokens[:, 0]),
    "max": ("max_tokens", lambda tokens: tokens.max(axis=1)),
    "mean": ("mean_tokens", lambda tokens: tokens.mean(axis=1)),
    "mean_sqrt_len_tokens": ("mean_sqrt_len_tokens", lambda tokens: tokens.sum(1) / tokens.shape[1] ** 0.5),
    "weightedmean": ("weightedmean_tokens", _weighted_mean),
    "lasttoken": ("lasttoken", lambda tokens: tokens[:, -1]),
}


@dataclass(frozen=True)
class Folder:
    path: Path

    def network(self) -> Path | None:
        """The file to run; None where the folder has no tokenizer, or nothing that runs without torch."""
        if not (self.path / TOKENIZER).is_file() or not self._modules().keys() <= _OWN_MODULES:
            return None
        names = [*NETWORKS, CHECKPOINT] if bert.is_supported(self.config()) else NETWORKS
        return next((self.path / name for name in names if (self.path / name).is_file()), None)

    def config(self, name: str = "config.json") -> Any:
        path = self.path / name
        return json.loads(path.read_bytes()) if path.is_file() else {}

    def most_tokens(self) -> int:
        published = self.config("sentence_bert_config.json").get("max_seq_length") or _MOST_TOKENS
        return min(published, self.config().get("max_position_embeddings", published))

    def rewriting(self) -> Callable[[str], str]:
        """What the model wants done to a text before it is cut into tokens."""
        settings = self.config("config_sentence_transformers.json")
        prompt = settings.get("prompts", {}).get(settings.get("default_prompt_name"), "")
        lower = self.config("sentence_bert_config.json").get("do_lower_case")
        return lambda text: (prompt + text).lower() if lower else prompt + text

    def pooling(self) -> Callable[[Floats], Floats]:
        """From the vectors of texts' tokens to one for each text. Where nothing is said, the mean."""
        config = self.config(f"{self._modules().get('Pooling', '1_Pooling')}/config.json")
        flagged = [mode for mode, (flag, _) in _POOLINGS.items() if config.get(f"pooling_mode_{flag}")]
        modes = config.get("pooling_mode") or flagged or "mean"
        pools = [_POOLINGS[mode][1] for mode in ([modes] if isinstance(modes, str) else modes)]
        return lambda tokens: np.hstack([pool(tokens) for pool in pools])

    def stamp(self) -> str:
        """It differs once any file that can bear on the vectors is changed or replaced."""
        patterns = [f"{depth}*.{kind}" for depth in ("", "*/") for kind in _BEARING]
        files = {path: path.stat() for pattern in patterns for path in sorted(self.path.glob(pattern))}
        return repr([(str(p.resolve()), s.st_size, s.st_mtime_ns, s.st_ctime_ns) for p, s in files.items()])

    def _modules(self) -> dict[str, str]:
        return {module["type"].split(".")[-1]: module["path"] for module in self.config("modules.json")}
