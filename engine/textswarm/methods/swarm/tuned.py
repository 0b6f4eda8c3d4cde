"""CLUDIPSO* tuned: the paper's frame, with departures that can each be switched off."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from textswarm.core.arrays import Ints, dense, unit_rows, weighted_sample
from textswarm.core.settings import Setting
from textswarm.methods.declaration import Method, Problem, Snapshot
from textswarm.methods.swarm.landscape import Landscape
from textswarm.methods.swarm.moves import settled
from textswarm.methods.swarm.particle import Particle, Rules
from textswarm.methods.swarm.settings import mutation_chance, swarm_settings
from textswarm.methods.swarm.subgroups import sub_groups
from textswarm.methods.swarm.trace import Origin, SwarmTrace
from textswarm.spaces.neighbours import nearest_to

_DIMENSIONS_PER_CLUSTER = 4  # with fewer, sub-groups would decide the clusters before the search began
_POLISHING_STEPS = 3


def search(
    problem: Problem,
    *,
    swarm_size: int,
    pm_min: float,
    pm_max: float,
    knn: int,
    cycles: int,
    sample_size: int,
    text_fitness: bool,
    polish: bool,
    **rules: Any,
) -> Iterator[Snapshot]:
    rng = np.random.default_rng(problem.seed)
    n_clusters = problem.n_clusters
    least = _DIMENSIONS_PER_CLUSTER * n_clusters
    searched = weighted_sample(problem.weights, max(sample_size, least), rng)
    vectors = problem.data[searched]
    landscape = partial(
        Landscape, vectors, problem.weights[searched], n_clusters=n_clusters, by_text=text_fitness
    )
    groups = sub_groups(vectors, knn, at_least=least)
    land = landscape(groups)

    def polished(snapshot: Snapshot, gbest: Ints) -> Snapshot:
        loose = landscape(np.arange(len(searched)))
        position = settled(loose, gbest[groups], _POLISHING_STEPS)
        if (fitness := loose.fitness(position)) > land.fitness(gbest):
            snapshot = replace(snapshot, labels=_label_all(problem, loose, searched, position), best=fitness)
        return replace(snapshot, labels=problem.redrawn(snapshot.labels)) if problem.redrawn else snapshot

    swarm = [Particle(land, Rules(**rules), stream) for stream in rng.spawn(swarm_size)]
    leader, labelled = swarm[0], None
    for cycle in range(cycles + 1):
        pm = mutation_chance(cycle, cycles, pm_min, pm_max)
        gbest = leader.pbest
        for particle in swarm if cycle else ():
            particle.fly(gbest, pm)
        leader = max([leader, *swarm], key=lambda particle: particle.pbest_fitness)
        if labelled is not leader.pbest:
            labelled, labels = leader.pbest, _label_all(problem, land, searched, leader.pbest)
        mean = float(np.mean([particle.fitness for particle in swarm]))
        detail = _trace(swarm, leader, groups, pm) if problem.explain else None
        snapshot = Snapshot(cycle, cycles, labels, leader.pbest_fitness, mean, detail)
        if polish and cycles:
            finishing = partial(polished, snapshot, leader.pbest)
            snapshot = finishing() if cycle == cycles else replace(snapshot, finishing=finishing)
        yield snapshot


def _label_all(problem: Problem, land: Landscape, searched: Ints, position: Ints) -> Ints:
    """Texts that were searched keep their cluster, and the others take the nearest centre."""
    labels = np.zeros(problem.data.shape[0], np.int32)
    if len(searched) < len(labels):
        centres = unit_rows(dense(land.cluster_sums(position)))
        labels[:] = nearest_to(problem.data, centres, 1)[0][:, 0]
    labels[searched] = position[land.groups]
    labels.flags.writeable = False
    return labels


def _trace(swarm: list[Particle], leader: Particle, groups: Ints, pm: float) -> SwarmTrace:
    return SwarmTrace(
        groups=groups.copy(),
        positions=np.array([particle.position for particle in swarm]),
        velocities=np.array([particle.velocity for particle in swarm]),
        guides=np.array([particle.guide for particle in swarm]),
        speeds=np.array([particle.speed for particle in swarm]),
        pbest_thresholds=np.array([particle.thresholds_for(Origin.PBEST) for particle in swarm]),
        gbest_thresholds=np.array([particle.thresholds_for(Origin.GBEST) for particle in swarm]),
        copied=np.array([particle.copied for particle in swarm]),
        mutants=np.array([particle.mutant for particle in swarm]),
        draws=np.array([particle.draw for particle in swarm]),
        origins=np.array([particle.origins for particle in swarm]),
        mutated=np.array([particle.mutated for particle in swarm], np.int8),
        fitness=np.array([particle.fitness for particle in swarm]),
        pbest=np.array([particle.pbest for particle in swarm]),
        pbest_fitness=np.array([particle.pbest_fitness for particle in swarm]),
        gbest=leader.pbest.copy(),
        leader=swarm.index(leader),
        pm=pm,
    )


# Each with its published value at False or 0, in the order in which they are best explained.
DEPARTURES = (
    Setting(
        "text_fitness",
        "Average the silhouette over texts",
        True,
        "Every text counts the same. Off, every cluster does, as published, which rewards tiny ones.",
        advanced=True,
    ),
    Setting(
        "copy_gbest",
        "Copy from the swarm's best (gbest)",
        True,
        "Particles share what they find, after matching cluster numbers. Off, each copies only its own best.",
        advanced=True,
    ),
    Setting(
        "agreement_velocity",
        "Velocity from disagreement",
        True,
        "Velocity grows by one where two groupings differ. Off, by the difference of their cluster numbers.",
        advanced=True,
    ),
    Setting(
        "reseeding",
        "Mutate by dissolving and reseeding",
        True,
        "A mutation removes a few clusters and starts others. Off, it swaps labels, so sizes cannot change.",
        advanced=True,
    ),
    Setting(
        "polish",
        "Untie the sub-groups at the end",
        True,
        "At the end, or on Stop, a text may leave its sub-group for a nearer centre. Off, it never can.",
        advanced=True,
    ),
)

# Help from k-means. It reaches the same fitness in fewer cycles, and leaves the swarm little to do.
SHORTCUTS = (
    Setting(
        "seeded_start",
        "Start from k-means++ seeds",
        False,
        "Particles start from plausible groupings. Off, they start at random, as published.",
        advanced=True,
    ),
    Setting(
        "local_steps",
        "Nearest-centre steps",
        0,
        "Rounds of k-means after each move, which do most of the swarm's work for it. The paper has none.",
        0,
        20,
        advanced=True,
    ),
)

METHOD = Method(
    name="cludipso-star",
    title="CLUDIPSO* (tuned)",
    summary="A swarm of groupings that copy from the best ones and mutate, to raise the silhouette.",
    search=search,
    space="meaning",
    settings=(
        *swarm_settings(swarm_size=10, cycles=30),
        *DEPARTURES,
        *SHORTCUTS,
        Setting(
            "sample_size",
            "Texts searched",
            6_000,
            "Past this many distinct texts, a sample is searched and the rest join the nearest centre.",
            100,
            1_000_000,
            advanced=True,
        ),
    ),
)
