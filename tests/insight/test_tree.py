import numpy as np
import pytest

from tests.insight.results import labelled, topic_texts
from textswarm.core.errors import TextswarmError
from textswarm.insight.tree import cluster_groups


@pytest.fixture(scope="module")
def quarters():
    """Each topic in four clusters, numbered 0 to 3, 10 to 13, and so on."""
    topics, texts = topic_texts()
    return labelled(texts, 10 * topics + np.arange(len(texts)) % 4)


def test_the_parts_of_a_topic_form_a_group_named_for_it(quarters):
    groups = cluster_groups(quarters, 4)
    assert sorted(sorted(group.clusters) for group in groups) == [[*range(t, t + 4)] for t in (0, 10, 20, 30)]
    assert [group.size for group in groups] == [60] * 4
    assert len({group.name for group in groups} - set(quarters.names.values())) == 4


def test_each_cut_holds_every_cluster_once_and_nests_in_the_coarser(quarters):
    coarser = [set(quarters.names)]
    for n_groups in range(1, 17):
        parts = [group.clusters for group in cluster_groups(quarters, n_groups)]
        assert len(parts) == n_groups
        assert sorted(cluster for part in parts for cluster in part) == sorted(quarters.names)
        assert all(any(set(part) <= parent for parent in coarser) for part in parts)
        coarser = [set(part) for part in parts]


def test_a_cluster_alone_keeps_its_name(quarters):
    assert {group.clusters[0]: group.name for group in cluster_groups(quarters, 99)} == quarters.names


def test_no_groups_is_refused(quarters):
    with pytest.raises(TextswarmError, match="1 or more"):
        cluster_groups(quarters, 0)
