"""From the files that people have to a `Corpus`."""

from textswarm.tables.reading.corpus import Corpus
from textswarm.tables.reading.options import Limits, ReadOptions
from textswarm.tables.reading.reader import read
from textswarm.tables.reading.sources import NamedBytes

__all__ = ["Corpus", "Limits", "NamedBytes", "ReadOptions", "read"]
