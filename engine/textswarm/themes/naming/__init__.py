"""Names and telling words for clusters, with no language model."""

from textswarm.themes.naming.names import name_clusters
from textswarm.themes.naming.words import top_words

__all__ = ["name_clusters", "top_words"]
