"""Texts on three topics, made by rule."""

import numpy as np

TOPICS = {
    "fruit": "apple pear plum mango lemon peach melon cherry",
    "tools": "hammer wrench drill pliers chisel spanner mallet clamp",
    "birds": "robin eagle sparrow heron falcon swan raven finch",
}


def labelled_texts(each=20):
    rng = np.random.default_rng(0)
    everything = " ".join(TOPICS.values()).split()
    labels = [topic for topic in TOPICS for _ in range(each)]
    texts = [" ".join([*rng.choice(TOPICS[topic].split(), 4), rng.choice(everything)]) for topic in labels]
    return texts, labels
