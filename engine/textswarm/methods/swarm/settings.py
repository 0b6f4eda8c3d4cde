"""The settings that every swarm has, and the mutation schedule that two of them define."""

from dataclasses import replace

from textswarm.core.settings import Setting

_AS_PUBLISHED = (
    Setting(
        "swarm_size",
        "Swarm size (particles)",
        50,
        "How many groupings are tried side by side. More search wider and take longer.",
        1,
        500,
    ),
    Setting(
        "pm_min",
        "Mutation chance at the end (pm min)",
        0.1,
        "The chance of a random change in the last cycle. Low lets the swarm settle.",
        0,
        1,
    ),
    Setting(
        "pm_max",
        "Mutation chance at the start (pm max)",
        0.9,
        "The chance of a random change in the first cycle. High makes the swarm explore.",
        0,
        1,
    ),
    Setting(
        "knn",
        "Sub-group size (k-nn)",
        3,
        "Up to this many near-identical texts move as one. Larger is quicker and coarser.",
        1,
        1000,
    ),
    Setting("cycles", "Cycles", 10_000, "How many times each particle moves.", 0, 100_000),
    Setting(
        "inertia",
        "Inertia (w)",
        0.9,
        "How much of its velocity a particle keeps from one cycle to the next.",
        0,
        1,
        advanced=True,
    ),
    Setting(
        "personal",
        "Pull of its own best (γ1)",
        1.0,
        "How strongly a particle returns to the best grouping that it has found.",
        0,
        4,
        advanced=True,
    ),
    Setting(
        "social",
        "Pull of the swarm's best (γ2)",
        1.0,
        "How strongly a particle follows the best grouping that any has found.",
        0,
        4,
        advanced=True,
    ),
)


def swarm_settings(**defaults: float) -> tuple[Setting, ...]:
    """The eight swarm settings, with CLUDIPSO*'s published values where no other default is given."""
    return tuple(replace(s, default=defaults.get(s.name, s.default)) for s in _AS_PUBLISHED)


def mutation_chance(cycle: int, cycles: int, pm_min: float, pm_max: float) -> float:
    """Equation 5: a straight line from `pm_max` at cycle 0 to `pm_min` at the last."""
    return pm_max - (pm_max - pm_min) * cycle / max(cycles, 1)
