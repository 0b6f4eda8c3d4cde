"""A swarm's inner state after one cycle, for showing how it works."""

from dataclasses import dataclass
from enum import IntEnum

from textswarm.core.arrays import Floats, Ints


class Origin(IntEnum):
    """What last changed a dimension in this cycle."""

    KEPT = 0
    PBEST = 1
    GBEST = 2
    MUTATION = 3
    NEAREST_CENTRE = 4


@dataclass(frozen=True)
class SwarmTrace:
    """Tables have a row per particle and a column per dimension. All are copies."""

    groups: Ints  # each text's dimension
    positions: Ints
    velocities: Floats  # before they are scaled to [0, 1]
    to_pbest: Ints  # the two differences in Equation 2
    to_gbest: Ints
    origins: Ints
    mutated: Ints  # 1 for each particle that mutated
    fitness: Floats
    pbest: Ints
    pbest_fitness: Floats
    gbest: Ints
    leader: int  # the particle whose pbest is gbest
    pm: float
