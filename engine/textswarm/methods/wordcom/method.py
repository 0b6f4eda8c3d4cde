"""WordCom's four steps in a row, declared as a method."""

from collections.abc import Iterator

from textswarm.core.settings import Setting
from textswarm.methods.declaration import Method, Problem, Snapshot
from textswarm.methods.wordcom.centres import Rectangle, decision_graph
from textswarm.methods.wordcom.communities import MAX_ROUNDS, community_rounds
from textswarm.methods.wordcom.concepts import ALPHA, BETA, assign_texts, concept_vectors
from textswarm.methods.wordcom.network import HIGHEST_MIN_TEXTS, MAX_WORDS, SAMPLE_SIZE, build_network
from textswarm.methods.wordcom.signals import spread_signals


def search(
    problem: Problem,
    *,
    max_words: int,
    min_texts: int,
    sample_size: int,
    alpha: float,
    beta: float,
    **rectangle: float,
) -> Iterator[Snapshot]:
    """A snapshot for each round in which the communities of words change."""
    network = build_network(
        problem.data, problem.weights, max_words=max_words, min_texts=min_texts, sample_size=sample_size
    )
    signals = spread_signals(network.links)
    graph = decision_graph(network.pagerank, signals.vectors)
    centres = graph.centres(problem.n_clusters, Rectangle(**rectangle))
    for cycle, communities in enumerate(community_rounds(signals.vectors, centres), start=1):
        means = signals.means(communities, len(centres))
        concepts = concept_vectors(means, communities, graph.rank, alpha=alpha, beta=beta)
        labels = assign_texts(problem.data, problem.weights, network.terms, concepts)
        yield Snapshot(cycle, MAX_ROUNDS, labels)


def _edge(name: str, label: str, side: str, default: float) -> Setting:
    meaning = (
        f"The {side} edge of a rectangle on the decision graph. Words inside it come first as centres. "
        "Draw it on the Words page."
    )
    return Setting(name, label, default, meaning, 0, 1, advanced=True)


METHOD = Method(
    name="wordcom",
    title="WordCom",
    summary="Finds communities in the network of words, and gives each text to the one that it fits best.",
    search=search,
    space=None,
    random=False,
    settings=(
        Setting(
            "max_words",
            "Words in the network",
            MAX_WORDS,
            "Only this many of the commonest words are linked. Time grows with its square.",
            10,
            30_000,
        ),
        Setting(
            "min_texts",
            "Fewest texts per word",
            1,
            "A word in fewer texts is left out of the network. The paper keeps them all.",
            1,
            HIGHEST_MIN_TEXTS,
        ),
        Setting(
            "sample_size",
            "Texts that build the network",
            SAMPLE_SIZE,
            "A larger corpus is sampled to build the network. Every text still gets a cluster.",
            10,
            1_000_000,
        ),
        Setting(
            "alpha",
            "Weight of a word's importance (α)",
            ALPHA,
            "At 0 all the words of a community count alike. At 1 each counts by its PageRank.",
            0,
            1,
            advanced=True,
        ),
        Setting(
            "beta",
            "Weight of a community's own words (β)",
            BETA,
            "At 1 a text matches a community only by using its words. Lower, related words count too.",
            0,
            1,
            advanced=True,
        ),
        _edge("rank_from", "Centres: least importance (p)", "left", 0.0),
        _edge("rank_to", "Centres: most importance (p)", "right", 1.0),
        _edge("distance_from", "Centres: least distance (δ)", "lower", 0.0),
        _edge("distance_to", "Centres: most distance (δ)", "upper", 1.0),
    ),
)
