"""On the Data page every row is accounted for, and the text settings take hold at once."""

from playwright.sync_api import expect

from benchmarks.dashboard import go_to, settle, upload

ANSWERS = [
    "El precio es muy alto",
    "No me gusta el precio",
    "El personal fue amable",
    "nada",
    "n/a",
    "n/a",
    "",
]


def expect_counts(page, counts):
    shown = [f"{label}{rows}" for label, rows in counts.items()]
    expect(page.locator(".st-key-accounting").get_by_test_id("stMetric")).to_have_text(shown)


def test_rows_are_counted_brought_back_and_set_aside_by_the_settings(page, tmp_path):
    path = tmp_path / "hotel.csv"
    rows = [f"{number},{answer}" for number, answer in enumerate(ANSWERS)]
    path.write_text("\n".join(["id,respuesta", *rows]), encoding="utf-8")
    upload(page, path)
    expect_counts(page, {"Rows read": 7, "To cluster": 3, "Empty": 1, "Non-answer": 2, "Nothing or none": 1})

    page.get_by_text("See the rows set aside").click()
    page.get_by_role("button", name="Bring back all listed").click()
    expect_counts(page, {"Rows read": 7, "To cluster": 6, "Empty": 1})

    page.get_by_role("tab", name="Language and words").click()
    expect(
        page.get_by_text("Detected: Spanish").or_(page.get_by_placeholder("Detected: Spanish"))
    ).to_be_visible()
    stop_words = page.get_by_role("textbox", name="More words to ignore")
    stop_words.fill("personal, amable")
    stop_words.press("Enter")
    expect_counts(page, {"Rows read": 7, "To cluster": 5, "Empty": 1, "No usable words": 1})

    go_to(page, "Export")
    go_to(page, "Data")
    page.get_by_role("tab", name="Language and words").click()
    settle(page)
    expect(stop_words).to_have_value("personal, amable")
    page.get_by_role("textbox", name="Synonyms").fill("precio")
    stop_words.click()
    expect(page.get_by_text("stands alone")).to_be_visible()
