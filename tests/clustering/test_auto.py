import pytest

import textswarm
from tests.planted_themes import blobs, themed_texts


@pytest.mark.parametrize("themes", [2, 5, 12, 30])
def test_auto_finds_the_number_of_planted_themes(themes):
    result = textswarm.cluster(themed_texts(themes, texts=40, words=7, noise=0.1)[1], pretokenized=True)
    assert len(result.sizes) == pytest.approx(themes, rel=0.1)


def test_the_chart_peaks_at_the_choice_and_the_runners_up_differ_from_it():
    result = textswarm.cluster(themed_texts(6)[1], pretokenized=True, cycles=5)
    choice = result.count_choice
    assert dict(zip(choice.candidates, choice.scores, strict=True))[choice.chosen] == max(choice.scores) == 1
    assert choice.runners_up and choice.chosen not in choice.runners_up
    given = textswarm.cluster(themed_texts(6)[1], n_clusters=choice.chosen, pretokenized=True, cycles=5)
    assert (given.labels == result.labels).all() and (given.history == result.history).all()


def test_auto_works_on_a_matrix():
    assert textswarm.estimator().fit_predict(blobs(clusters=7, spread=0.12)[1]).max() + 1 == 7
