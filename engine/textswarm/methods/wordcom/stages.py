"""What each of WordCom's steps made of a corpus, kept for looking at."""

from dataclasses import dataclass

from textswarm.core.arrays import Floats, Ints
from textswarm.core.progress import Progress, silent
from textswarm.methods.wordcom.centres import WHOLE_GRAPH, DecisionGraph, Rectangle, decision_graph
from textswarm.methods.wordcom.communities import find_communities
from textswarm.methods.wordcom.concepts import ALPHA, BETA, assign_texts, concept_vectors
from textswarm.methods.wordcom.network import MAX_WORDS, SAMPLE_SIZE, Network, build_network
from textswarm.methods.wordcom.signals import spread_signals
from textswarm.text.documents import Documents


@dataclass(frozen=True, eq=False)
class Stages:
    network: Network
    spellings: list[str]  # each word of the network as people wrote it
    graph: DecisionGraph
    centres: Ints  # the word that each community grew from
    communities: Ints  # per word
    concepts: Floats  # communities by words
    doc_labels: Ints  # each document's community


def run_stages(
    documents: Documents,
    n_communities: int,
    *,
    rectangle: Rectangle = WHOLE_GRAPH,
    max_words: int = MAX_WORDS,
    min_texts: int = 1,
    sample_size: int = SAMPLE_SIZE,
    alpha: float = ALPHA,
    beta: float = BETA,
    progress: Progress = silent,
) -> Stages:
    progress("Linking the words", 0.0)
    network = build_network(
        documents.counts, documents.weights, max_words=max_words, min_texts=min_texts, sample_size=sample_size
    )
    progress("Comparing the words", 0.2)
    signals = spread_signals(network.links)
    graph = decision_graph(network.pagerank, signals.vectors)
    progress("Finding communities", 0.7)
    centres = graph.centres(n_communities, rectangle)
    communities = find_communities(signals.vectors, centres)
    means = signals.means(communities, len(centres))
    concepts = concept_vectors(means, communities, graph.rank, alpha=alpha, beta=beta)
    doc_labels = assign_texts(documents.counts, documents.weights, network.terms, concepts)
    spellings = [documents.vocabulary.spellings[term] for term in network.terms]
    return Stages(network, spellings, graph, centres, communities, concepts, doc_labels)
