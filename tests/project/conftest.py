import pytest

from tests.project.making import fresh, survey
from textswarm.project import analyse


@pytest.fixture(scope="session")
def analysed():
    return analyse(survey(), n_clusters=7)


@pytest.fixture
def project(analysed):
    """The survey sample in seven clusters, for one test to edit."""
    return fresh(analysed)
