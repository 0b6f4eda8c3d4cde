"""A name for each cluster."""

from textswarm.arrays import Ints
from textswarm.naming.words import top_words
from textswarm.text import Documents


def name_clusters(documents: Documents, doc_labels: Ints) -> dict[int, str]:
    """A name for each label of 0 or more."""
    words = top_words(documents, doc_labels, 3)
    return {cluster: ", ".join(best) or f"Cluster {cluster}" for cluster, best in words.items()}
