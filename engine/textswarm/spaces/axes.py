"""The few directions that sum up a large matrix."""

import numpy as np
from scipy import sparse

from textswarm.core.arrays import Floats, Matrix, Sparse, dense

_ROUNDING = 1e-3  # of the largest singular value
_FEW_COLUMNS = 500  # whose exact axes are quick to find
_PASSES = 4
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
        axes, values = _by_subspace_iteration(matrix, min(count, *matrix.shape))
    kept = values >= values[0] * _ROUNDING
    return np.ascontiguousarray(axes[kept].T, np.float32), values[kept].astype(np.float32)


def _by_subspace_iteration(matrix: Matrix, count: int) -> tuple[Floats, Floats]:
    """As scikit-learn's `randomized_svd`, without its import or its slow factorisations of tall matrices."""
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], 2 * count), np.float32)
    for _ in range(_PASSES):
        basis = orthonormal(matrix.T @ (matrix @ basis))
    image = (matrix @ basis).astype(np.float64)
    squares, turn = np.linalg.eigh(image.T @ image)
    return (basis @ turn[:, ::-1][:, :count]).T, np.sqrt(np.abs(squares[::-1][:count]))


def orthonormal(columns: Floats) -> Floats:
    """A basis of the same span. It has zeros in place of any directions that the columns lack."""
    wide = columns.astype(np.float64)
    squares, turn = np.linalg.eigh(wide.T @ wide)
    scales = (squares > squares[-1] * 1e-12) / np.sqrt(np.maximum(squares, 1e-30))
    return (wide @ (turn * scales)).astype(np.float32)


def _strongest(words: Sparse) -> Sparse:
    """Each text's most heavily weighted words."""
    rows = np.repeat(np.arange(words.shape[0]), np.diff(words.indptr))
    order = np.lexsort((-words.data, rows))
    kept = order[np.arange(words.nnz) - words.indptr[rows] < _MOST_WORDS_PER_TEXT]
    return sparse.csr_array((words.data[kept], (rows[kept], words.indices[kept])), shape=words.shape)
