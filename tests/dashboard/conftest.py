import copy

import pytest

from textswarm.project import analyse
from textswarm.tables.reading import read
from textswarm.tables.samples import SAMPLES


@pytest.fixture(scope="session")
def headlines():
    return read(SAMPLES["headlines"].path, text_column=SAMPLES["headlines"].text_column)


@pytest.fixture(scope="session")
def _clustered(headlines):
    return analyse(headlines, n_clusters=4, cycles=2, seed=3, stem=False)


@pytest.fixture
def project(_clustered):
    return copy.deepcopy(_clustered)
