"""Small results whose right answers are known."""

from functools import cache

import numpy as np

import textswarm

TOPICS = {
    "kitchen": "oven flour butter recipe dough spoon garlic pepper noodle kettle",
    "garden": "tulip spade hedge compost lawn seedling shovel orchard fence weed",
    "music": "violin chord piano melody drum choir tempo guitar flute concert",
    "sailing": "anchor harbour mast rudder tide deck crew buoy keel voyage",
}


def topic_texts(per_topic=60, seed=0):
    """Each text's topic, and the texts: four words of that topic."""
    rng = np.random.default_rng(seed)
    topics = np.repeat(np.arange(len(TOPICS)), per_topic)
    words = [topic.split() for topic in TOPICS.values()]
    return topics, [" ".join(rng.choice(words[topic], 4, replace=False)) for topic in topics]


def labelled(texts, labels, **settings):
    """A result with just these clusters, so that no test depends on how good a search is."""
    run = textswarm.cluster(texts, n_clusters=1, method="k-means", **{"space": "words"} | settings)
    docs = run.documents.row_to_doc
    doc_labels = np.full(len(run.documents), -1)
    doc_labels[docs[docs >= 0]] = np.asarray(labels)[docs >= 0]
    return run.edited(doc_labels, {int(c): f"theme {c}" for c in np.unique(doc_labels) if c >= 0})


@cache
def topics_with(*extras):
    """The four topics, and further (text, cluster) pairs."""
    topics, texts = topic_texts()
    return labelled([*texts, *(text for text, _ in extras)], [*topics, *(cluster for _, cluster in extras)])


def doc_of(result, text):
    return result.documents.texts.index(text)
