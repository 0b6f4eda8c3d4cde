import pytest

from tests.project.making import feedback, fresh, survey
from textswarm.project import analyse, code


@pytest.fixture(scope="session")
def analysed():
    return analyse(survey(), n_clusters=7)


@pytest.fixture
def project(analysed):
    """The survey sample in seven clusters, for one test to edit."""
    return fresh(analysed)


@pytest.fixture(scope="session")
def _coded():
    return code(feedback())


@pytest.fixture
def coded(_coded):
    """The feedback sample with the codebook that is found in it, for one test to edit."""
    return fresh(_coded)
