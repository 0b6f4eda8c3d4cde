"""The real engine on a corpus small enough to see whole, with its workings laid open."""

from textswarm.methods.swarm.trace import Origin
from textswarm.teaching.corpus import N_SEEDS, SmallCorpus
from textswarm.teaching.departures import scored_steps
from textswarm.teaching.lessons import LESSONS
from textswarm.teaching.replay import Replay, replays
from textswarm.teaching.setup import Setup, swarm_controls
from textswarm.teaching.silhouette import WorkedSilhouette, worked_fitness, worked_silhouette
from textswarm.teaching.sub_groups import SubGrouping, sub_groupings
from textswarm.teaching.sweep import swept
from textswarm.teaching.wordcom import WalkThrough, walk_through

__all__ = [
    "LESSONS",
    "N_SEEDS",
    "Origin",
    "Replay",
    "Setup",
    "SmallCorpus",
    "SubGrouping",
    "WalkThrough",
    "WorkedSilhouette",
    "replays",
    "scored_steps",
    "sub_groupings",
    "swarm_controls",
    "swept",
    "walk_through",
    "worked_fitness",
    "worked_silhouette",
]
