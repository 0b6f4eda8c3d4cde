"""One particle of the tuned swarm, and one cycle of its life."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from textswarm.core.arrays import Floats, Ints
from textswarm.methods.swarm import moves
from textswarm.methods.swarm.landscape import Landscape
from textswarm.methods.swarm.trace import Origin


@dataclass(frozen=True)
class Rules:
    """The settings that steer a particle. `tuned.METHOD` says what each means."""

    inertia: float
    personal: float
    social: float
    seeded_start: bool
    copy_gbest: bool
    agreement_velocity: bool
    reseeding: bool
    local_steps: int


class Particle:
    def __init__(self, land: Landscape, rules: Rules, rng: Generator):
        self._land, self._rules, self._rng = land, rules, rng
        start = moves.seeded_start if rules.seeded_start else moves.random_start
        self.position = start(land, rng)
        self.fitness = land.fitness(self.position)
        self.pbest, self.pbest_fitness = self.position, self.fitness
        self._stuck = False  # once a mutation has brought no new best
        self.velocity = np.zeros(land.n_dimensions, np.float32)
        self.origins = np.zeros(land.n_dimensions, np.int8)
        # The last cycle's workings, which `SwarmTrace` explains.
        self.guide = self.copied = self.mutant = self.position
        self.speed = self.velocity
        self.thresholds: dict[Origin, tuple[Floats, Ints]] = {}  # one for each cluster of a guide
        self.draw, self.mutated = 1.0, False

    def fly(self, gbest: Ints, pm: float) -> None:
        land, rules = self._land, self._rules
        before = self.position
        self.origins = np.zeros(land.n_dimensions, np.int8)
        self._follow(gbest)
        self.copied, self.draw = self.position, self._rng.random()
        self.mutated = bool(self.draw < pm)
        if self.mutated and rules.reseeding:
            self._move(moves.reseeded(land, self.position, self._rng, self._stuck), Origin.MUTATION)
        elif self.mutated:
            self._move(moves.swapped(land, self.position, self._rng), Origin.MUTATION)
        self.mutant = self.position
        self._move(moves.settled(land, self.position, rules.local_steps), Origin.NEAREST_CENTRE)
        if not np.array_equal(before, self.position):
            self.fitness = land.fitness(self.position)
        if self.fitness > self.pbest_fitness:
            self.pbest, self.pbest_fitness = self.position, self.fitness
        elif self.mutated:
            self._stuck = True

    def _follow(self, gbest: Ints) -> None:
        """Equations 2 and 4: the velocity grows where the guides differ, and fast dimensions copy them."""
        land, rules = self._land, self._rules
        if rules.copy_gbest:
            gbest = moves.renumbered(land, gbest, like=self.position)
        to_pbest, to_gbest = (
            guide != self.position if rules.agreement_velocity else guide - self.position
            for guide in (self.pbest, gbest)
        )
        pulls = rules.personal * to_pbest + rules.social * to_gbest
        self.velocity = rules.inertia * (self.velocity + pulls)
        speed = np.abs(self.velocity)
        speed /= max(speed.max(), 1e-9)
        self.guide, self.speed = gbest, speed
        guides = [(self.pbest, rules.personal, Origin.PBEST)]
        if rules.copy_gbest:
            guides.append((gbest, rules.social, Origin.GBEST))
        for guide, pull, origin in guides:
            if pull > 0:
                thresholds = self._rng.random(land.n_clusters) / pull
                self.thresholds[origin] = thresholds, guide
                self._move(moves.copied(self.position, guide, speed, thresholds), origin)

    def thresholds_for(self, origin: Origin) -> Floats:
        """What each dimension's speed had to pass, in the last cycle, to copy that guide."""
        if origin not in self.thresholds:
            return np.full(self._land.n_dimensions, np.inf)
        thresholds, guide = self.thresholds[origin]
        return thresholds[guide]

    def _move(self, position: Ints, origin: Origin) -> None:
        self.origins[position != self.position] = origin
        self.position = position
