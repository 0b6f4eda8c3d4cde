"""A made-up sentence model of a few kilobytes, and plain numpy that runs it."""

import json

import numpy as np
from safetensors.numpy import save_file
from scipy.special import erf, softmax

from textswarm.spaces.networks.onnx_format import Graph

WORDS = ["?", "soup", "cold", "refund", "late", "bus"]
WIDTH, HEADS, LAYERS = 32, 4, 2


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))


def _write_tokenizer(folder):
    model = {"type": "WordLevel", "vocab": {word: at for at, word in enumerate(WORDS)}, "unk_token": "?"}
    content = {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"}, "model": model}
    write_json(folder / "tokenizer.json", content)


def write_table(folder, seed=0):
    """An ONNX model that only looks each word up. Returns the words' vectors."""
    _write_tokenizer(folder)
    table = np.random.default_rng(seed).normal(size=(len(WORDS), WIDTH)).astype(np.float32)
    graph = Graph(input_ids=np.int64)
    (folder / "model.onnx").write_bytes(graph.finished(graph("Gather", table, "input_ids")))
    return table


def write_bert(folder):
    """A transformers checkpoint. Returns its weights."""
    _write_tokenizer(folder)
    config = {
        "model_type": "bert",
        "hidden_act": "gelu",
        "num_attention_heads": HEADS,
        "layer_norm_eps": 1e-12,
    }
    write_json(folder / "config.json", config | {"max_position_embeddings": 8})
    draw = np.random.default_rng(0).normal
    tables = {"word": len(WORDS), "position": 8, "token_type": 2}
    weights = {f"embeddings.{kind}_embeddings.weight": draw(size=(n, WIDTH)) for kind, n in tables.items()}
    shapes = {"embeddings.LayerNorm": (WIDTH,)}
    for layer in range(LAYERS):
        parts = dict.fromkeys(["attention.output.LayerNorm", "output.LayerNorm"], (WIDTH,))
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            parts[f"attention.{name}"] = WIDTH, WIDTH
        parts |= {"intermediate.dense": (2 * WIDTH, WIDTH), "output.dense": (WIDTH, 2 * WIDTH)}
        shapes |= {f"encoder.layer.{layer}.{name}": shape for name, shape in parts.items()}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = draw(len(shape) == 1, 0.2, shape)
        weights[f"{name}.bias"] = draw(0, 0.5, shape[0])
    save_file(
        {name: array.astype(np.float32) for name, array in weights.items()}, folder / "model.safetensors"
    )
    return weights


def run_bert(weights, text):
    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def normalised(x, name):
        x = (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    ids = [WORDS.index(word) for word in text.split()]
    rows = {"word": ids, "position": range(len(ids)), "token_type": 0}
    x = normalised(
        sum(weights[f"embeddings.{k}_embeddings.weight"][at] for k, at in rows.items()), "embeddings"
    )
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        q, k, v = (
            dense(x, f"{layer}.attention.self.{part}").reshape(len(ids), HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        mixed = (softmax(q @ k.mT / np.sqrt(WIDTH / HEADS), axis=2) @ v).swapaxes(0, 1).reshape(x.shape)
        x = normalised(x + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = dense(x, f"{layer}.intermediate.dense")
        wide *= (1 + erf(wide / np.sqrt(2))) / 2
        x = normalised(x + dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    return x.mean(axis=0)
