"""Every space, by name. The API, the command line, the widgets and the comparison all read this."""

from textswarm.spaces import meaning, own, tfidf, words
from textswarm.spaces.declaration import SpaceKind

SPACES: dict[str, SpaceKind] = {kind.name: kind for kind in (words.KIND, meaning.KIND, tfidf.KIND)}
# The user's own vectors are chosen by giving them, so they are not among the names on offer.
KINDS = SPACES | {own.KIND.name: own.KIND}
