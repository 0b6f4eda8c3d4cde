"""The few directions that sum up a large matrix."""

import numpy as np
from scipy import sparse

from textswarm.core.arrays import Floats, Matrix, Sparse, dense

_ROUNDING = 1e-3  # of the largest singular value
_FEW_COLUMNS = 500  # their exact axes take a twentieth of the time that importing scikit-learn does
_MOST_WORDS_PER_TEXT = 80  # pairs of words grow with the square of a text's length


def principal_axes(matrix: Matrix, count: int) -> Floats:
    """The leading right singular vectors as columns, without those that hold only rounding."""
    return _decompose(matrix, count)[0]


def word_contexts(words: Sparse, count: int) -> Floats:
    """A vector per word from the company it keeps: its positive mutual information with others, reduced."""
    present = _strongest(words).sign()
    evened = sparse.diags_array(np.maximum(present.sum(axis=1), 1) ** -0.5) @ present
    together = sparse.coo_array(evened.T @ evened)
    totals = together.sum(axis=1)
    information = np.log(together.data * totals.sum() / totals[together.row] / totals[together.col])
    together.data = np.maximum(information, 0).astype(np.float32)
    together.eliminate_zeros()
    axes, values = _decompose(sparse.csr_array(together), count)
    return axes * np.sqrt(values)


def _decompose(matrix: Matrix, count: int) -> tuple[Floats, Floats]:
    if 0 in matrix.shape:
        return np.zeros((matrix.shape[1], 0), np.float32), np.zeros(0, np.float32)
    if matrix.shape[1] <= _FEW_COLUMNS or (not sparse.issparse(matrix) and len(matrix) > matrix.shape[1]):
        squares, columns = np.linalg.eigh(dense(matrix.T @ matrix).astype(np.float64))
        values, axes = np.sqrt(np.abs(squares[::-1][:count])), columns.T[::-1][:count]
    else:
        from sklearn.utils.extmath import randomized_svd

        count = min(count, *matrix.shape)
        _, values, axes = randomized_svd(matrix, count, n_oversamples=count, n_iter=4, random_state=0)
    kept = values >= values[0] * _ROUNDING
    return np.ascontiguousarray(axes[kept].T, np.float32), values[kept].astype(np.float32)


def _strongest(words: Sparse) -> Sparse:
    """Each text's most heavily weighted words."""
    rows = np.repeat(np.arange(words.shape[0]), np.diff(words.indptr))
    order = np.lexsort((-words.data, rows))
    kept = order[np.arange(words.nnz) - words.indptr[rows] < _MOST_WORDS_PER_TEXT]
    return sparse.csr_array((words.data[kept], (rows[kept], words.indices[kept])), shape=words.shape)
