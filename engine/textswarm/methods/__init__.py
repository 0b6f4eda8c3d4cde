"""The clustering methods, and the catalogue that lists them."""

from textswarm.methods.catalogue import DEFAULT_METHOD, METHODS
from textswarm.methods.declaration import Method

__all__ = ["DEFAULT_METHOD", "METHODS", "Method"]
