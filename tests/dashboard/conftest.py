import copy

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager

from tests.dashboard.tabs import InstantPool, Tab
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


@pytest.fixture
def open_tab(monkeypatch, tmp_path):
    """Opens a `Tab`. Its jobs are done at once, in this process, and there is no UMAP."""
    monkeypatch.setenv("TEXTSWARM_DATA", str(tmp_path))
    monkeypatch.setattr("textswarm_dashboard.session.jobs.pool", lambda **_: InstantPool())
    monkeypatch.setattr("textswarm_dashboard.session.maps.collect", lambda: None)
    # Each AppTest would search every installed package for components, and ours are in none.
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None)
    return Tab


@pytest.fixture
def tab(open_tab, project):
    """The Cluster page, showing `project`."""
    opened = open_tab()
    opened.visitor.resume(project)
    return opened.run()
