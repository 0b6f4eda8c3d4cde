"""How many clusters there are, for `n_clusters="auto"`."""

from textswarm.counting.choice import CountChoice, choose_count, count_for_vectors

__all__ = ["CountChoice", "choose_count", "count_for_vectors"]
