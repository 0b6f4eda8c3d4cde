import re
from itertools import pairwise

from playwright.sync_api import expect

from benchmarks.dashboard import go_to, run, set_number
from textswarm.spaces.encoder import DOWNLOAD_MB

WATCH_CURVE = """() => new Promise(done => {
    const chart = document.querySelector('.st-key-curve [role=img] svg'), frames = [];
    const look = () => {
        const line = chart.querySelector('path[stroke-width="2.5"]');
        frames.push(chart.isConnected && line ? line.getAttribute('d') : null);
        if (new Set(frames).size < 5 && frames.at(-1) !== null) requestAnimationFrame(look);
        else done(frames);
    };
    look();
})"""


def start_a_long_run(page):
    set_number(page, "Cycles", 100_000)
    page.locator(".st-key-run button").click()
    expect(page.get_by_text(re.compile("Cycle .* of 100,000 · about .* left"))).to_be_visible()


def cycle(page):
    words = page.get_by_text(re.compile("Cycle .* of")).inner_text()
    return int(words.split()[1].replace(",", ""))


def test_a_run_is_drawn_without_flicker_and_survives_clicks_pages_and_a_reload(page):
    start_a_long_run(page)
    page.locator('.st-key-curve path[stroke-width="2.5"]').wait_for(state="attached")
    frames = page.evaluate(WATCH_CURVE)
    assert None not in frames and sum(a != b for a, b in pairwise(frames)) >= 4
    before = cycle(page)
    set_number(page, "Seed", 5)
    go_to(page, "Export")
    expect(page.get_by_text("Your run")).to_be_visible()
    go_to(page, "Cluster")
    page.reload()
    assert cycle(page) > before
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("5")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Stopped, with the best so far")).to_be_visible()
    expect(page.locator(".st-key-result-1")).to_be_visible()


def test_a_runner_up_is_one_click_and_the_earlier_curve_stays(page):
    run(page)
    expect(page.locator(".st-key-curve")).not_to_contain_text("Run 1: ")
    page.get_by_role("button", name=re.compile(r"Why \d+ clusters")).click()
    expect(page.locator(".st-key-counts")).to_contain_text("Number of clusters")
    page.keyboard.press("Escape")
    runner_up = page.get_by_role("button", name=re.compile(r"Try \d+")).first
    number = runner_up.inner_text().split()[-1]
    runner_up.click()
    expect(page.locator(".st-key-result-2")).to_be_visible()
    expect(page.get_by_role("spinbutton", name="Clusters")).to_have_value(number)
    expect(page.get_by_role("button", name="How many clusters?")).to_be_visible()
    expect(page.locator(".st-key-curve")).to_contain_text("Run 1: ")


def test_offline_the_meaning_space_says_so_and_carries_on_with_words(start_server, open_page, tmp_path):
    offline = start_server(HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path), TEXTSWARM_CACHE=str(tmp_path))
    page = open_page(offline.url)
    page.get_by_role("radio", name=re.compile(f"Meaning.*{DOWNLOAD_MB} MB")).click()
    run(page)
    expect(page.get_by_test_id("stAlert").filter(has_text="could not be downloaded")).to_be_visible()
    expect(page.get_by_role("radio", name="Words")).to_be_checked()
