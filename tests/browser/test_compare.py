"""The Compare page, from the button to the downloaded table."""

import pandas as pd
from playwright.sync_api import expect

from benchmarks.dashboard import go_to, set_number, settle
from tests.comparing.mirror import mirror
from tests.shared_data import shared_path
from textswarm.comparing.corpora import CORPORA, MIRROR_VARIABLE


def compare(page):
    page.locator(".st-key-compare button").click()


def verdict(page):
    page.locator(".st-key-verdict").wait_for()
    settle(page)
    return page.locator(".st-key-verdict")


def download(page, label):
    with page.expect_download() as started:
        page.get_by_test_id("stDownloadButton").get_by_role("button", name=label).first.click()
    return started.value.path()


def fetch(page):
    page.get_by_role("button", name="Standard corpora").click()
    page.get_by_role("button", name="Fetch and use").click()
    page.keyboard.press("Escape")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def test_runs_a_comparison_and_downloads_its_table(page):
    go_to(page, "Compare")
    set_number(page, "Runs of each", 3)
    compare(page)
    expect(verdict(page)).to_contain_text("mean F")
    table = pd.read_csv(download(page, "CSV"))
    assert table["method"].tolist() == ["cludipso-star", "wordcom", "k-means", "gsdmm"]
    assert table["runs"].tolist() == [3, 1, 3, 3]
    assert table["F"].between(0.4, 1).all()
    assert f"& {table['F'][0]:.3f} &" in download(page, "LaTeX").read_text(encoding="utf-8")
    assert len(pd.read_excel(download(page, "Workbook"), sheet_name="Runs", engine="calamine")) == 10
    expect(page.locator(".st-key-compare-boxes path.box")).to_have_count(4)
    open_tab(page, "Tests")
    expect(page.get_by_text("Kruskal-Wallis")).to_be_attached()
    open_tab(page, "Agreement")
    expect(page.locator(".st-key-compare-agreement .heatmap-label")).to_have_count(16)
    open_tab(page, "How texts move")
    expect(page.locator(".st-key-compare-flows")).to_contain_text("Fares")
    open_tab(page, "Corpus")
    expect(page.get_by_text("Relative Hardness")).to_be_visible()


def test_the_table_fills_and_stop_keeps_it(page):
    go_to(page, "Compare")
    page.locator(".st-key-control-compare-label_column").get_by_role("button", name="Clear").click()
    settle(page)
    set_number(page, "Runs of each", 200)
    compare(page)
    page.get_by_test_id("glide-cell-3-3").filter(has_text=".").wait_for(state="attached")
    page.get_by_role("button", name="Stop").click()
    expect(verdict(page)).to_contain_text("Without labels")
    expect(page.get_by_text("Stopped after")).to_be_visible()
    assert 0 < pd.read_csv(download(page, "CSV"))["runs"].max() < 200


def test_fetches_a_standard_corpus(start_server, open_page, tmp_path):
    files, content = {}, shared_path("corpora/r8-test.tsv").read_bytes()
    with mirror(files) as (address, _):
        server = start_server(
            **{MIRROR_VARIABLE: address}, TEXTSWARM_CACHE=str(tmp_path), no_proxy="127.0.0.1"
        )
        page = open_page(server.url)
        go_to(page, "Compare")
        fetch(page)
        expect(page.get_by_text("r8-test could not be downloaded")).to_be_visible()
        files[CORPORA["r8-test"].path] = content
        settle(page)
        fetch(page)
        expect(page.get_by_text("Methods to run on r8-test")).to_be_visible()
