"""One theme for each text: from a request to a result."""

from textswarm.clustering.cluster_count import CountChoice
from textswarm.clustering.request import MOST_CLUSTERS, SEED, Request
from textswarm.clustering.result import Result
from textswarm.clustering.workbench import Workbench

__all__ = ["MOST_CLUSTERS", "SEED", "CountChoice", "Request", "Result", "Workbench"]
