"""Names and telling words for clusters, with no language model."""

from textswarm.naming.names import name_clusters
from textswarm.naming.words import top_words

__all__ = ["name_clusters", "top_words"]
