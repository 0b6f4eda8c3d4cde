"""Each text is drawn towards its neighbours, so that a theme's texts meet though they share few words."""

import numpy as np
from scipy import sparse

from textswarm.arrays import Floats, unit_rows
from textswarm.spaces.axes import principal_axes
from textswarm.spaces.neighbours import nearest


def smooth(features: Floats) -> Floats:
    n_texts = len(features)
    if n_texts < 10:
        return features
    indices, similarities = nearest(features, min(20, int(n_texts**0.5 / 2) + 1))
    rows = np.repeat(np.arange(n_texts), indices.shape[1])
    graph = sparse.csr_array((np.maximum(similarities, 0).ravel(), (rows, indices.ravel())), (n_texts,) * 2)
    graph = graph + graph.T + sparse.eye_array(n_texts, dtype=np.float32)
    for _ in range(4):
        features = unit_rows(graph @ features)
    features = features - features.mean(axis=0)
    return unit_rows(features @ principal_axes(features, 64))
