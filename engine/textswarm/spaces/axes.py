"""The few directions in which a matrix varies most."""

import numpy as np

from textswarm.arrays import Floats, Matrix


def principal_axes(matrix: Matrix, count: int) -> Floats:
    """The leading right singular vectors as columns, without those that hold only rounding."""
    from sklearn.utils.extmath import randomized_svd

    _, values, axes = randomized_svd(matrix, min(count, *matrix.shape), n_iter=3, random_state=0)
    return np.ascontiguousarray(axes[values >= values[0] * 1e-3].T, np.float32)
