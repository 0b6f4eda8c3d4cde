"""BERTopic's half of `benchmarks.speed`, which runs it in BERTopic's own environment.

Reads texts.json and vectors.npy in the given folder, and prints its seconds from vectors to labels.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from bertopic import BERTopic


def seconds(texts: list[str], vectors: np.ndarray) -> float:
    began = time.perf_counter()
    BERTopic().fit_transform(texts, vectors)
    return time.perf_counter() - began


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    texts, vectors = json.loads((folder / "texts.json").read_text()), np.load(folder / "vectors.npy")
    seconds(texts[::4], vectors[::4])  # enough rows to compile UMAP's approximate neighbours too
    print(seconds(texts, vectors))
