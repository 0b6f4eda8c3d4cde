import socket

import pytest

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
