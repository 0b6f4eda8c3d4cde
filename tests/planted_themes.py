"""Made-up texts with known themes."""

import numpy as np


def themed_texts(themes=4, texts=60, words=5, vocabulary=40, noise=0.2, seed=0):
    """The true labels, and texts that draw their words from their theme's or, as noise, from any theme's."""
    rng = np.random.default_rng(seed)
    truth = np.arange(themes).repeat(texts)
    shape = len(truth), words
    sources = np.where(rng.random(shape) < noise, rng.integers(themes, size=shape), truth[:, None])
    drawn = sources * vocabulary + rng.integers(vocabulary, size=shape)
    return truth, [" ".join(f"w{word}" for word in row) for row in drawn]


def drifting_texts(themes=8, texts=200, seed=0):
    """As real themes do, each drifts over sub-topics: its far ends are linked only by the texts between."""
    rng = np.random.default_rng(seed)
    truth = np.arange(themes).repeat(texts)
    drawn = 100 * truth[:, None] + rng.integers(88, size=(len(truth), 1))
    drawn = drawn + rng.integers(12, size=(len(truth), 5))
    drawn = np.where(rng.random(drawn.shape) < 0.2, rng.integers(100 * themes, size=drawn.shape), drawn)
    return truth, [" ".join(f"w{word}" for word in row) for row in drawn]


def blobs(clusters=4, rows=50, width=12, spread=0.25, seed=0):
    """The true labels, and unit vectors scattered around one axis for each cluster."""
    truth = np.arange(clusters).repeat(rows)
    points = np.eye(width)[truth] + np.random.default_rng(seed).normal(0, spread, (len(truth), width))
    return truth, (points / np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32)
