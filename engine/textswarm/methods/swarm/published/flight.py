"""The published swarm's state, and one cycle of it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from textswarm.core.arrays import Floats, Ints, frozen
from textswarm.methods.declaration import Problem, Snapshot
from textswarm.methods.swarm.published import equations
from textswarm.methods.swarm.published.t_table import GlobalSilhouette
from textswarm.methods.swarm.settings import mutation_chance
from textswarm.methods.swarm.trace import Origin, SwarmTrace


@dataclass(frozen=True)
class Rules:
    swarm_size: int
    pm_min: float
    pm_max: float
    cycles: int
    inertia: float
    personal: float
    social: float


class Swarm:
    """`shares`, `speeds`, `draws` and `may_mutate` settle what the paper leaves open.

    They are separate so that the benchmark can score the other readings.
    """

    def __init__(self, problem: Problem, groups: Ints, n_swaps: int, rules: Rules):
        self.problem, self.groups, self.n_swaps, self.rules = problem, groups, n_swaps, rules
        self.rng = np.random.default_rng(problem.seed)
        self.shape = (rules.swarm_size, int(groups.max()) + 1)
        self._score = GlobalSilhouette(
            problem.data, problem.weights, groups, problem.n_clusters, rules.swarm_size
        )
        self.positions: Ints = self._start().astype(np.int32)
        self.velocities: Floats = np.zeros(self.shape)
        self.fitness = np.array([self._score(*each) for each in enumerate(self.positions)])
        self.pbest, self.pbest_fitness = self.positions.copy(), self.fitness.copy()
        self.leader = int(np.argmax(self.pbest_fitness))
        self._before: Ints = self.positions
        self._copied: Ints = self.positions
        self._guide: Ints = self.pbest[self.leader].copy()
        self._thresholds: Floats = np.full(self.shape, np.inf)
        self._mutation_draws: Floats = np.ones(rules.swarm_size)
        self._mutated = np.zeros(rules.swarm_size, bool)

    def _start(self) -> Ints:
        """At random, except that every cluster gets at least one dimension."""
        n_clusters = self.problem.n_clusters
        positions = np.array([self.rng.choice(n_clusters, self.shape[1], p=p) for p in self.shares()])
        positions[:, :n_clusters] = np.arange(n_clusters)
        return self.rng.permuted(positions, axis=1)

    def shares(self) -> Floats:
        """Each particle draws its own cluster sizes, since swaps do not change them."""
        return self.rng.dirichlet(np.ones(self.problem.n_clusters), self.rules.swarm_size)

    def speeds(self) -> Floats:
        return equations.normalised(self.velocities)

    def draws(self) -> Floats:
        """Section 4.2's r: one number for each particle."""
        return self.rng.random((self.rules.swarm_size, 1))

    def may_mutate(self) -> Ints:
        return (self.positions == self.pbest).all(axis=1)

    def snapshots(self) -> Iterator[Snapshot]:
        rules = self.rules
        best = -np.inf
        for cycle in range(rules.cycles + 1):
            pm = mutation_chance(cycle, rules.cycles, rules.pm_min, rules.pm_max)
            if cycle:
                self._move(pm)
                self._evaluate()
            if self.pbest_fitness[self.leader] > best:  # until then, snapshots share one array of labels
                best = float(self.pbest_fitness[self.leader])
                labels = frozen(self.pbest[self.leader][self.groups])
            detail = self._trace(pm) if self.problem.explain else None
            yield Snapshot(cycle, rules.cycles, labels, best, float(self.fitness.mean()), detail)

    def _move(self, pm: float) -> None:
        rules = self.rules
        self._before = self.positions
        self._guide = self.pbest[self.leader].copy()
        self.velocities = equations.velocities(
            self.velocities,
            self.pbest - self.positions,
            self._guide - self.positions,
            inertia=rules.inertia,
            personal=rules.personal,
            social=rules.social,
        )
        self._thresholds = self.draws()
        self._copied = equations.moved(self.positions, self.pbest, self.speeds(), self._thresholds)
        self.positions = self._copied.copy()
        self._mutation_draws = self.rng.random(rules.swarm_size)
        self._mutated = self.may_mutate() & (self._mutation_draws < pm)
        self.positions[self._mutated] = equations.swapped(self._copied[self._mutated], self.n_swaps, self.rng)

    def _evaluate(self) -> None:
        """Score the particles that are somewhere new, and update pbest and gbest."""
        at_pbest = (self.positions == self.pbest).all(axis=1)
        self.fitness[at_pbest] = self.pbest_fitness[at_pbest]
        for particle in np.flatnonzero((self.positions != self._before).any(axis=1) & ~at_pbest):
            self.fitness[particle] = self._score(int(particle), self.positions[particle])
        better = self.fitness > self.pbest_fitness
        self.pbest[better], self.pbest_fitness[better] = self.positions[better], self.fitness[better]
        if self.pbest_fitness.max() > self.pbest_fitness[self.leader]:
            self.leader = int(np.argmax(self.pbest_fitness))

    def _trace(self, pm: float) -> SwarmTrace:
        origins = np.select(
            [self.positions != self._copied, self._copied != self._before], [Origin.MUTATION, Origin.PBEST]
        )
        return SwarmTrace(
            groups=self.groups.copy(),
            positions=self.positions.copy(),
            velocities=self.velocities.copy(),
            guides=np.tile(self._guide, (self.rules.swarm_size, 1)),
            speeds=self.speeds(),
            pbest_thresholds=np.broadcast_to(self._thresholds, self.shape).copy(),
            gbest_thresholds=np.full(self.shape, np.inf),
            copied=self._copied.copy(),
            mutants=self.positions.copy(),
            draws=self._mutation_draws.copy(),
            origins=origins.astype(np.int8),
            mutated=self._mutated.astype(np.int8),
            fitness=self.fitness.copy(),
            pbest=self.pbest.copy(),
            pbest_fitness=self.pbest_fitness.copy(),
            gbest=self.pbest[self.leader].copy(),
            leader=self.leader,
            pm=pm,
        )
