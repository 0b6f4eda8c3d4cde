"""How long a newcomer waits: `python -m benchmarks.first_run`.

"Cold" has nothing compiled, as just after installing. "Restarted" is the next start of the same install.
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.common import print_table
from benchmarks.dashboard import LAPTOP, Server, chromium, set_number

PATIENCE_MS = 900_000
MOMENTS = (
    ("Start to the first page", "5"),
    ("Run to the first clusters, with a preview map", "30"),
    ("Run to the first UMAP", ""),
    ("A later run with a new UMAP, median of three", "3"),
)


def waits(browser: Browser, folder: Path) -> Iterator[float]:
    page = browser.new_page(viewport=LAPTOP)
    page.set_default_timeout(PATIENCE_MS)
    run = page.locator(".st-key-run button")
    began = time.perf_counter()
    with Server(folder, NUMBA_CACHE_DIR=str(folder / "compiled")) as server:
        page.goto(server.url)
        run.wait_for()
        yield time.perf_counter() - began

        run.click()
        began = time.perf_counter()
        page.locator("[data-drawn]").wait_for()
        yield time.perf_counter() - began
        page.locator('[data-drawn="umap"]').wait_for()
        yield time.perf_counter() - began

        later = []
        for number in (2, 3, 4):
            set_number(page, "Seed", number)  # With the same seed, the last map would be used again.
            run.click()
            began = time.perf_counter()
            page.locator(f".st-key-result-{number}").get_by_text("UMAP map").wait_for()
            later.append(time.perf_counter() - began)
        yield sorted(later)[1]
    page.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = chromium(playwright)
        cold, restarted = (list(waits(browser, Path(folder))) for _ in range(2))
    print_table(
        ["Wait", "Cold (s)", "Restarted (s)", "Guide (s)"],
        (
            [moment, f"{first:.1f}", f"{second:.1f}", guide]
            for (moment, guide), first, second in zip(MOMENTS, cold, restarted, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
