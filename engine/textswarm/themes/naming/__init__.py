"""Names and telling words for themes and clusters, with no language model."""

from textswarm.themes.naming.choice import choose_names, suggest_names
from textswarm.themes.naming.namer import Namer, Suggestion, Wording
from textswarm.themes.naming.names import name_clusters
from textswarm.themes.naming.words import top_words

__all__ = [
    "Namer",
    "Suggestion",
    "Wording",
    "choose_names",
    "name_clusters",
    "suggest_names",
    "top_words",
]
