import sys
from types import ModuleType

import numba
import numpy as np
import pytest
from scipy.spatial import KDTree

from tests.insight.results import labelled, topic_texts, topics_with
from textswarm.insight import layout
from textswarm.insight.umap_import import lean_umap


def share_beside_their_own(places, labels):
    neighbours = KDTree(places).query(places, 6)[1][:, 1:]
    return (labels[neighbours] == labels[:, None]).mean()


def test_umap_keeps_topics_together_and_is_not_the_preview():
    result = topics_with()
    places = layout.umap_layout(result)
    assert share_beside_their_own(places, result.doc_labels) > 0.97
    assert not np.allclose(places, layout.preview(result), atol=0.05)


def test_the_map_follows_the_seed_and_not_the_clusters():
    topics, texts = topic_texts()
    places = layout.umap_layout(topics_with())
    assert np.array_equal(places, layout.umap_layout(labelled(texts, topics * 0)))
    assert not np.array_equal(places, layout.umap_layout(labelled(texts, topics, seed=1)))


def test_texts_beyond_the_sample_are_placed_among_their_own(monkeypatch):
    monkeypatch.setattr(layout, "MAX_LAID_OUT", 100)
    result = topics_with()
    assert share_beside_their_own(layout.umap_layout(result), result.doc_labels) > 0.95


@pytest.mark.parametrize("size", [1, 2, 3, layout.MIN_FOR_UMAP - 1, layout.MIN_FOR_UMAP, 40])
@pytest.mark.parametrize("shared", ["", "pebble "])
def test_every_text_gets_a_spot_of_its_own(size, shared):
    texts = [f"{shared}zork{chr(97 + n // 26)}{chr(97 + n % 26)}x" for n in range(size)]
    result = labelled(texts, [0] * size)
    for places in (layout.preview(result), layout.umap_layout(result)):
        assert places.shape == (size, 2)
        assert np.abs(places).max() < 1.1
        assert len(np.unique(places, axis=0)) == size


def test_texts_with_one_vector_stay_together():
    twins = ["oven and flour", "the oven, the flour", "flour in an oven"]
    result = topics_with(*((text, 0) for text in twins))
    places = layout.umap_layout(result)[result.documents.row_to_doc[-3:]]
    assert np.ptp(places, axis=0).max() < 10 * layout.JITTER


def test_a_map_compiles_only_what_it_calls():
    layout.warm_up()
    with lean_umap() as umap:
        assert umap.layouts.rdist.signatures
        assert not umap.layouts.optimize_layout_euclidean_single_epoch_adam.signatures
        assert "pynndescent.rp_trees" not in sys.modules


def test_a_map_leaves_the_callers_own_umap_and_numba_alone(monkeypatch):
    own, njit = ModuleType("umap"), numba.njit
    monkeypatch.setitem(sys.modules, "umap", own)
    layout.warm_up()
    assert [name for name in sys.modules if name.startswith(("umap", "pynndescent"))] == ["umap"]
    assert sys.modules["umap"] is own
    assert numba.njit is njit
