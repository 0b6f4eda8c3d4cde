import socket
import tomllib

import pytest
from streamlit.testing.v1.util import patch_config_options
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from textswarm import TextswarmError
from textswarm_dashboard import launch


def test_a_busy_port_is_a_plain_error():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(TextswarmError, match="--port"):
        launch.serve(taken.getsockname()[1])


def test_the_announcement_says_who_can_reach_it():
    assert "Only this computer" in launch.announcement(8501, share=False)
    assert "no password" in launch.announcement(8501, share=True)


def test_sharing_never_lets_streamlit_look_up_an_address(monkeypatch):
    from streamlit import config, net_util
    from streamlit.web import bootstrap

    def look_up():
        raise AssertionError("It would have asked the network.")

    monkeypatch.setattr(net_util, "get_internal_ip", look_up)
    monkeypatch.setattr(net_util, "get_external_ip", look_up)
    flags = dict(flag[2:].split("=") for flag in launch.options("0.0.0.0", 8501, share=True))
    usual = config.get_option
    monkeypatch.setattr(config, "get_option", lambda name: flags.get(name, usual(name)))
    monkeypatch.setattr(config, "is_manually_set", flags.__contains__)
    bootstrap._print_url(False)
    del flags["logger.hideWelcomeMessage"], flags["browser.serverAddress"]
    with pytest.raises(AssertionError, match="asked the network"):
        bootstrap._print_url(False)


@pytest.mark.parametrize(("share", "classroom"), [(False, ""), (True, ""), (False, "1")])
def test_only_a_shared_server_answers_to_names_other_than_loopbacks(monkeypatch, share, classroom):
    monkeypatch.setenv("TEXTSWARM_CLASSROOM", classroom)
    shipped = tomllib.loads((launch.APP.parent / ".streamlit/config.toml").read_text("utf-8"))
    flags = [flag.split("=") for flag in launch.options("0.0.0.0" if share else "127.0.0.1", 8501, share)]
    hosts = [value for name, value in flags if name == "--server.allowedHosts"]
    with patch_config_options({"server.allowedHosts": hosts or shipped["server"]["allowedHosts"]}):
        assert all(map(is_host_allowed, ["127.0.0.1:8501", "localhost:8501", "[::1]:8501"]))
        assert is_host_allowed("other.example:8501") == bool(share or classroom)


@pytest.mark.parametrize("page", ["data", "export"])
def test_no_uploader_offers_more_than_the_server_takes(tab, page, monkeypatch):
    monkeypatch.setattr("streamlit.get_option", {"server.maxUploadSize": launch.SHARED_UPLOAD_MB}.get)
    offered = {uploader.proto.max_upload_size_mb for uploader in tab.go_to(page).file_uploader}
    assert offered == {launch.SHARED_UPLOAD_MB}
