"""Walks through the guide on the survey sample, and takes its pictures again."""

import tempfile
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.dashboard import Server, chromium, go_to, run, settle, visit
from benchmarks.exploring import open_cluster, pane, press, rename, search

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
# A typical word of each theme, and what an analyst would call it.
THEMES = {"late": "Late buses", "fares": "Fares", "drivers": "Drivers", "app": "The app"}


def take(page: Page, name: str, part: Locator | Page) -> None:
    page.mouse.move(0, 0)
    page.get_by_test_id("stToast").first.wait_for(state="hidden")
    page.wait_for_timeout(1500)
    part.screenshot(path=IMAGES / f"{name}.png")


def walk_through(page: Page) -> None:
    results = page.locator(".st-key-explore")
    run(page)
    page.locator('[data-drawn="umap"]').wait_for()
    take(page, "dashboard", page)
    for word, name in THEMES.items():
        row = pane(page).locator("li").filter(has=page.locator(".line:not(.quote)", has_text=word))
        open_cluster(page, row.first.locator(".title").inner_text())
        rename(page, name)
        if word == "fares":
            take(page, "cluster", results)
        press(page, "All clusters")
    search(page, "seat")
    take(page, "search", results)
    page.get_by_role("tab", name="By segment and time").click()
    settle(page)
    page.get_by_role("combobox", name="Compare by").click()
    page.get_by_role("option", name="Passenger type").click()
    settle(page)
    take(page, "segments", results)
    go_to(page, "Export")
    page.set_viewport_size({"width": 1280, "height": 480})
    take(page, "export", page)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser_page = chromium(playwright).new_page(viewport={"width": 1280, "height": 960})
        browser_page.set_default_timeout(240_000)
        visit(browser_page, server.url)
        walk_through(browser_page)
