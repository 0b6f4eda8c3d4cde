"""The Cluster page without a browser, with real workers."""

import pytest
from streamlit.testing.v1 import AppTest

from tests.dashboard.chores import ended
from textswarm.methods.catalogue import METHODS
from textswarm_dashboard.launch import APP
from textswarm_dashboard.session import runs, state


@pytest.fixture
def app(monkeypatch, tmp_path):
    for name, value in {"WORKERS": "1", "WARM": "0", "DATA": str(tmp_path)}.items():
        monkeypatch.setenv(f"TEXTSWARM_{name}", value)
    # The map and the lists below the controls are drawn by scripts, which only a browser runs.
    monkeypatch.setattr("textswarm_dashboard.views.cluster.explore.show", lambda _: None)
    monkeypatch.setattr("textswarm_dashboard.session.maps.collect", lambda: None)
    return AppTest.from_file(APP, default_timeout=120).run()


def visitor_of(app):
    return state.store().visitor(app.session_state[state.COOKIE])


def run(app):
    app.button(key="run").click().run()
    if job := visitor_of(app).jobs.get(runs.JOB):
        ended(job)
    assert not app.run().exception
    return visitor_of(app).project


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_every_method_runs_with_its_own_settings(app, method):
    app.selectbox(key="control--method").set_value(method.name).run()
    widgets = {widget.key: widget for widget in (*app.number_input, *app.toggle, *app.selectbox)}
    wanted = {}
    for setting in method.settings:
        widget = widgets[f"control-{method.name}-{setting.name}"]
        assert widget.help and widget.value == setting.default
        wanted[setting.name] = 3 if setting.name == "cycles" else setting.default
        widget.set_value(wanted[setting.name])
    app.number_input(key="control--n_clusters").set_value(4)
    request = run(app).current.request
    assert (request.method, request.space, request.n_clusters) == (method.name, method.space, 4)
    assert request.settings == wanted


def test_an_impossible_setting_is_explained_and_loses_nothing(app):
    app.number_input(key="control--n_clusters").set_value(3)
    earlier = run(app)
    app.number_input(key="control-cludipso-star-pm_min").set_value(1.0)
    assert run(app) is earlier is not None
    assert "cannot be above" in app.error[0].value
