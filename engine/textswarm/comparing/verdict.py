"""A comparison in one plain sentence."""

import pandas as pd

from textswarm.comparing.significance import DIGITS, Tests
from textswarm.methods.catalogue import METHODS

NOTHING_FINISHED = "No run finished, so there is nothing to compare."


def with_labels(means: pd.Series, measure: str, tests: Tests | None, exact: bool) -> str:
    """`means` is each method's mean score. It is `exact` if no method has anything random in it."""
    means = means.round(DIGITS).sort_values(ascending=False, kind="stable").rename(_title)
    best, *others = means.index
    score = f"mean {measure} {means[best]:.3f}"
    if not others:
        return f"{best} has {score}; there is no other method's result to compare it with."
    if tests and not exact:
        differing = {(_title(pair.ahead), _title(pair.behind)) for pair in tests.pairs if tests.differ(pair)}
        level = [name for name in others if (best, name) not in differing]
    else:
        level = [name for name in others if not exact or means[name] == means[best]]
    if not level:
        rest = others[0] if len(others) == 1 else "every other method"
        runner_up = "" if len(others) == 1 else f" for {others[0]}"
        why = "every run would give the same" if exact else "the runs show that this is not chance"
        return (
            f"{best} is better than {rest} here ({score}, against {means[others[0]]:.3f}{runner_up}): {why}."
        )
    if tests is None and not exact:
        return f"{best} is ahead ({score}), but so few runs cannot tell whether it is better: ask for more."
    beaten = [name for name in others if name not in level]
    rest = f"; {best} is better than {_listed(beaten)}" if beaten else ""
    return f"The runs cannot tell {best} ({score}) from {_listed(level, 'or')}{rest}."


def without_labels(table: pd.DataFrame) -> str:
    """`table` has the label-free measures of each method."""
    table = table.rename(_title)
    if len(table) == 1:
        return f"There is no other method's result to compare {table.index[0]} with."
    return (
        f"Without labels no method can be proved better: {table['coherence'].idxmax()} has the most coherent "
        f"words, and {table['silhouette'].idxmax()} the highest silhouette, which favours the methods that "
        "optimise it."
    )


def _title(method: str) -> str:
    return METHODS[method].title


def _listed(names: list[str], last: str = "and") -> str:
    if len(names) > 3:
        return f"{', '.join(names[:2])} {last} {len(names) - 2} others"
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} {last} {names[-1]}"
