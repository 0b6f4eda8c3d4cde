"""WordCom (Jia, Carson, Wang and Yu, 2018): cluster texts by the communities that their words form."""

from textswarm.methods.wordcom.centres import WHOLE_GRAPH, Rectangle
from textswarm.methods.wordcom.method import METHOD
from textswarm.methods.wordcom.network import readable_min_texts
from textswarm.methods.wordcom.stages import Stages, run_stages

__all__ = ["METHOD", "WHOLE_GRAPH", "Rectangle", "Stages", "readable_min_texts", "run_stages"]
