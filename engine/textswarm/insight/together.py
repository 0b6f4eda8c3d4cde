"""Which themes are mentioned in the same rows."""

import numpy as np
import pandas as pd

from textswarm.core.arrays import Floats, Sparse
from textswarm.insight.chance import FALSE_DISCOVERIES, corrected
from textswarm.themes.codebook import Codebook


def together(memberships: Sparse, codebook: Codebook, weights: Floats | None = None) -> pd.DataFrame:
    """Each pair of themes that share a row, the commonest first. A theme is never paired with its parent.

    `memberships` has the rows of the base by the codebook's themes. `lift` is how many times as often the two
    meet as they would by chance, and `mark` is "more" or "less" where that is more than luck would explain.
    """
    from scipy.stats import hypergeom

    flags, n_rows = memberships.astype(np.int64), memberships.shape[0]
    counts = (flags.T @ flags).toarray()
    weights = np.ones(n_rows) if weights is None else weights
    shares = (flags.T @ (flags * weights[:, None])).toarray() / (weights.sum() or 1)
    ids, parents = np.array(codebook.ids, int), np.array([theme.top for theme in codebook], int)
    a, b = np.triu_indices(len(ids), 1)
    a, b = (side[parents[b] != ids[a]] for side in (a, b))  # a parent comes before its children
    both, sizes = counts[a, b], counts.diagonal()
    tails = (
        hypergeom.cdf(both, n_rows, sizes[a], sizes[b]),
        hypergeom.sf(both - 1, n_rows, sizes[a], sizes[b]),
    )
    (chances,) = corrected(np.minimum(2 * np.minimum(*tails), 1))
    lift = shares[a, b] / np.maximum(shares[a, a] * shares[b, b], np.finfo(float).tiny)
    table = pd.DataFrame(
        {
            "cluster": ids[a],
            "other_cluster": ids[b],
            "theme": [codebook[each].name for each in ids[a]],
            "other": [codebook[each].name for each in ids[b]],
            "rows": both,
            "share": shares[a, b],
            "lift": lift,
            "mark": np.where(chances > FALSE_DISCOVERIES, "", np.where(lift > 1, "more", "less")),
        }
    )
    return table[both > 0].sort_values("rows", ascending=False, kind="stable", ignore_index=True)
