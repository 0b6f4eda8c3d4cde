"""The report's map and word graph, as SVG."""

from collections.abc import Iterator
from html import escape

import numpy as np

from textswarm.core.arrays import Floats
from textswarm.core.wording import shortened
from textswarm.export.report.disclosure import Disclosure
from textswarm.export.report.themes import Theme
from textswarm.methods.wordcom.network import build_network
from textswarm.widgets.word_graph.drawing import network_svg
from textswarm.widgets.word_graph.graph import backbone, word_graph
from textswarm.widgets.word_graph.grouping import by_cluster
from textswarm.widgets.word_graph.layout import WIDTH, lay_out, text_width

MOST_DOTS = 2_000
LONGEST_HOVER = 160  # characters
MAP_HEIGHT = 560
LABEL_SIZE = 14
WORDS_PER_THEME = 6
MOST_DRAWN = 16  # themes named on the map, and themes in the word graph


def mapped_docs(disclosure: Disclosure) -> np.ndarray:
    """The documents that get a dot: an even sample of many, with at least one of each theme."""
    labels = disclosure.findings.analysis.partition.doc_labels
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(labels >= 0))
    return np.union1d(shuffled[:MOST_DOTS], shuffled[np.unique(labels[shuffled], return_index=True)[1]])


def map_svg(disclosure: Disclosure, themes: list[Theme], coordinates: Floats) -> str:
    docs = mapped_docs(disclosure)
    labels, places = disclosure.findings.analysis.partition.doc_labels[docs], coordinates[docs] * (1, -1)
    shares = (places - places.min(axis=0) + 1e-6) / (np.ptp(places, axis=0) + 2e-6)
    places = 24 + shares * (WIDTH - 48, MAP_HEIGHT - 48)
    radius = np.clip(120 / np.sqrt(len(docs)), 2.8, 6)
    parts = []
    for theme in themes:
        own = labels == theme.cluster
        parts.append(f'<g class="c{theme.number}"><title>{escape(theme.name)}</title>')
        for doc, (x, y) in zip(docs[own], places[own], strict=True):
            hover = escape(shortened(" ".join(disclosure.text(doc).split()), LONGEST_HOVER))
            title = f"<title>{hover}</title>" if hover else ""
            parts.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius:.1f}">{title}</circle>')
        parts.append("</g>")
    hearts = [(theme, _heart(places[labels == theme.cluster])) for theme in themes if theme.verdict]
    parts += _labels(hearts)
    return (
        f'<svg class="map" viewBox="0 0 {WIDTH} {MAP_HEIGHT}" role="img" '
        f'aria-label="Map of the texts, coloured by theme">{"".join(parts)}</svg>'
    )


def _heart(places: Floats) -> Floats:
    """The most crowded spot. A theme's mean may lie in the gap between two of its islands."""
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    return places[np.exp(-np.square(distances / 50)).sum(axis=1).argmax()]


def _labels(hearts: list[tuple[Theme, Floats]]) -> Iterator[str]:
    """A theme's name where there is room for it, and otherwise its number."""
    spots, halves = np.zeros((0, 2)), np.zeros((0, 2))
    for theme, heart in hearts:
        name = f"{theme.number}. {shortened(theme.name, 26)}"
        named = [(name, 0), (name, -20), (name, 20)] if theme.number <= MOST_DRAWN else []
        for label, shift in [*named, (str(theme.number), 0)]:
            half = np.array([text_width(label, LABEL_SIZE), 1.3 * LABEL_SIZE]) / 2
            spot = np.clip(np.add(heart, (0, shift)), half, (WIDTH, MAP_HEIGHT) - half)
            if (np.abs(spots - spot) >= halves + half).any(axis=1).all():
                spots, halves = np.vstack([spots, spot]), np.vstack([halves, half])
                x, y = spot[0], spot[1] + LABEL_SIZE / 3
                yield f'<text x="{x:.0f}" y="{y:.0f}" font-size="{LABEL_SIZE}">{escape(label)}</text>'
                break


def words_svg(disclosure: Disclosure, themes: list[Theme]) -> str:
    """Or "" where no word may be shown."""
    documents, result = disclosure.documents, disclosure.findings.analysis.partition
    if not documents.counts.nnz:
        return ""
    network = build_network(documents.counts, documents.weights)
    # Here the groups go by the themes' numbers, so that the panels come in the report's order.
    numbers = np.full(max(result.names) + 2, -1)
    real = [theme for theme in themes if theme.verdict][:MOST_DRAWN]
    numbers[[theme.cluster for theme in real]] = [theme.number for theme in real]
    names = {theme.number: f"{theme.number}. {theme.name}" for theme in real}
    grouping = by_cluster(network, documents, numbers[result.doc_labels], names)
    n_words = max(WORDS_PER_THEME * len(real), 50)
    graph = backbone(word_graph(documents, network, grouping, n_words))
    return network_svg(graph, lay_out(graph, sized_by="texts")) if graph else ""
