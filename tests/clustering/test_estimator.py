import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline

import textswarm
from tests.clustering.test_contract import quickly
from tests.planted_themes import blobs, themed_texts
from textswarm.comparing.measures import f_measure
from textswarm.methods.catalogue import METHODS

TRUTH, TEXTS = themed_texts(themes=3, texts=30, words=7, vocabulary=15, noise=0.05)
WITH_VECTORS = [name for name, method in METHODS.items() if method.space]


@pytest.mark.parametrize("method", METHODS)
def test_a_clone_in_a_pipeline_gives_what_cluster_gives(method):
    model = textswarm.estimator(method, n_clusters=3, random_state=2, **quickly(method))
    assert clone(model).get_params() == model.get_params()
    pipeline = make_pipeline(clone(model))
    labels = pipeline.fit_predict(TEXTS)
    direct = textswarm.cluster(TEXTS, n_clusters=3, method=method, seed=2, **quickly(method))
    assert (labels == direct.labels).all()
    assert (pickle.loads(pickle.dumps(pipeline)).predict(TEXTS) == labels).all()


@pytest.mark.parametrize("method", WITH_VECTORS)
def test_a_method_with_vectors_follows_a_vectoriser(method):
    pipeline = make_pipeline(TfidfVectorizer(), textswarm.estimator(method, n_clusters=3, **quickly(method)))
    assert (pipeline.fit(TEXTS).predict(TEXTS) == pipeline[-1].labels_).all()


@pytest.mark.parametrize("method", WITH_VECTORS)
def test_it_takes_the_calls_that_bertopic_makes_of_its_cluster_model(method):
    """A few dense columns of either sign, `y=None`, then `labels_` and `predict`."""
    _, vectors = blobs(clusters=3, rows=30, width=5, spread=0.1)
    model = textswarm.estimator(method, n_clusters=3, **quickly(method)).fit(vectors, y=None)
    assert model.labels_.shape == (90,) and model.labels_.min() == 0
    assert (model.predict(vectors[:7] * 1.001) == model.labels_[:7]).all()


def test_unseen_texts_get_their_theme():
    model = textswarm.estimator(n_clusters=3).fit(TEXTS)
    truth, unseen = themed_texts(themes=3, texts=30, words=7, vocabulary=15, noise=0.05, seed=1)
    assert f_measure([*TRUTH, *truth], [*model.labels_, *model.predict(unseen)]) > 0.97


def test_settings_are_parameters_that_a_search_can_set():
    model = textswarm.estimator(cycles=3).set_params(n_clusters=2, swarm_size=4)
    assert clone(model).request().arguments() == {"n_clusters": 2, "swarm_size": 4, "cycles": 3}
    with pytest.raises(textswarm.TextswarmError, match="no setting 'alpha'"):
        model.set_params(alpha=1)


def test_misuse_is_explained():
    with pytest.raises(NotFittedError):
        textswarm.estimator().predict(TEXTS)
    with pytest.raises(textswarm.TextswarmError, match="give it the texts"):
        textswarm.estimator("gsdmm").fit(np.eye(5))
    with pytest.raises(textswarm.TextswarmError, match="fitted on texts"):
        textswarm.estimator().fit(TEXTS).predict(np.eye(5))
