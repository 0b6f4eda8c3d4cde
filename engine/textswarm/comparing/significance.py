"""The paper's tests of whether methods differ: Kolmogorov-Smirnov, Kruskal-Wallis, then Tukey."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from textswarm.core.arrays import Floats

LEVEL = 0.05
DIGITS = 9  # beyond these, two scores differ only by rounding


class Pair(NamedTuple):
    """By how much the method with the higher mean leads, with Tukey's 95% interval."""

    ahead: str
    behind: str
    lead: float
    low: float
    high: float
    p: float


@dataclass(frozen=True)
class Tests:
    normality: dict[str, float]  # p-values; NaN for a method whose runs are all equal
    overall: float  # the p-value that all methods are alike
    pairs: list[Pair]

    def differ(self, pair: Pair) -> bool:
        return self.overall < LEVEL and pair.low > 0

    def table(self) -> pd.DataFrame:
        rows = [("Kolmogorov-Smirnov", method, p, _normality(p)) for method, p in self.normality.items()]
        finding = "at least one differs" if self.overall < LEVEL else "no difference shown"
        rows.append(("Kruskal-Wallis", "all", self.overall, finding))
        return pd.DataFrame(rows, columns=["test", "method", "p", "finding"])

    def pairs_table(self) -> pd.DataFrame:
        findings = ["better" if self.differ(pair) else "cannot tell" for pair in self.pairs]
        return pd.DataFrame(self.pairs).assign(finding=findings)


def _normality(p: float) -> str:
    if np.isnan(p):
        return "all runs equal"
    return "not normal" if p < LEVEL else "may be normal"


def run_tests(samples: dict[str, Floats]) -> Tests:
    """`samples` holds two or more methods' scores, two or more of each."""
    from scipy import stats

    names, groups = list(samples), [np.round(values, DIGITS) for values in samples.values()]
    normality = {
        name: float(stats.kstest(stats.zscore(values, ddof=1), "norm").pvalue) if np.ptp(values) else np.nan
        for name, values in zip(names, groups, strict=True)
    }
    overall = float(stats.kruskal(*groups).pvalue) if np.ptp(np.concatenate(groups)) else 1.0
    means = np.array([values.mean() for values in groups])
    leads = np.round(means[:, None] - means, DIGITS)
    if any(np.ptp(values) for values in groups):
        tukey = stats.tukey_hsd(*groups)
        interval = tukey.confidence_interval(1 - LEVEL)
        low, high, p = interval.low, interval.high, tukey.pvalue
    else:  # With no spread at all, each difference is exact.
        low, high, p = leads, leads, leads == 0
    pairs = [
        Pair(names[a], names[b], *(float(table[a, b]) for table in (leads, low, high, p)))
        for a, b in combinations(np.argsort(-means, kind="stable"), 2)
    ]
    return Tests(normality, overall, pairs)
