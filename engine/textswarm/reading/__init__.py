"""From the files that people have to a `Corpus`."""

from textswarm.reading.corpus import Corpus
from textswarm.reading.options import Limits, ReadOptions
from textswarm.reading.reader import read
from textswarm.reading.sources import NamedBytes

__all__ = ["Corpus", "Limits", "NamedBytes", "ReadOptions", "read"]
