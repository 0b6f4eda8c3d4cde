"""How many clusters there are, for `n_clusters="auto"`."""

from textswarm.counting.choice import CountChoice, choose_count

__all__ = ["CountChoice", "choose_count"]
