from playwright.sync_api import expect

from benchmarks.dashboard import go_to, settle, upload
from tests.tables.making import COMMENTS, TABLE, delimited, workbook, zipped
from textswarm.project import analyse
from textswarm.tables.reading import read
from textswarm.tables.samples import SAMPLES


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def send(page, *paths):
    page.locator("input[type=file]").first.set_input_files(paths)


def expect_count(page, label, rows):
    metric = page.get_by_test_id("stMetric").filter(has_text=label)
    expect(metric.get_by_test_id("stMetricValue")).to_have_text(str(rows))


def test_guesses_are_shown_and_can_be_corrected(page, tmp_path):
    (path := tmp_path / "answers.csv").write_bytes(
        ("Survey\n" + delimited(TABLE, delimiter=";")).encode("utf-16")
    )
    upload(page, path)
    expect(
        page.get_by_text("6 rows, 3 columns · UTF-16, semicolon-separated, header in row 2")
    ).to_be_visible()
    expect(page.get_by_text("Skipped 1 row above the header")).to_be_visible()
    expect(page.get_by_role("combobox", name="Text column")).to_have_value("comment")

    page.get_by_role("button", name="Change how it is read").click()
    page.get_by_role("spinbutton", name="Header row").fill("0")
    page.get_by_role("button", name="Read again").click()
    expect_count(page, "Rows read", 8)

    (path := tmp_path / "book.xlsx").write_bytes(workbook(May=TABLE, June=TABLE[:4]))
    upload(page, path)
    page.get_by_role("button", name="Change how it is read").click()
    choose(page, "Sheet", "June")
    page.get_by_role("button", name="Read again").click()
    expect_count(page, "Rows read", 3)


def test_a_refused_file_loses_nothing_and_can_be_read_another_way(page, tmp_path):
    go_to(page, "Data")
    (path := tmp_path / "notes.json").write_text("\n".join(COMMENTS))
    send(page, path)
    expect(page.get_by_text("is not valid JSON at line 1")).to_be_visible()
    expect(page.get_by_role("heading", name="bus_survey.csv")).to_be_visible()

    page.get_by_role("button", name="Read it another way").click()
    choose(page, "Kind of file", "One text per line")
    page.get_by_role("button", name="Read again").click()
    expect_count(page, "Rows read", 6)
    page.reload()
    expect(page.get_by_role("heading", name="notes.json")).to_be_visible()


def test_several_files_a_paste_and_a_sample(page, tmp_path):
    go_to(page, "Data")
    for name, texts in (("late", COMMENTS[:2]), ("rude", COMMENTS[2:])):
        (tmp_path / f"{name}.zip").write_bytes(zipped({f"{name}/{i}.txt": t for i, t in enumerate(texts)}))
    send(page, tmp_path / "late.zip", tmp_path / "rude.zip")
    expect_count(page, "Rows read", 6)
    expect(page.get_by_role("combobox", name="Label column")).to_have_value("label")

    page.get_by_role("tab", name="Paste").click()
    page.get_by_role("textbox", name="One text on each line").fill(
        f"{SAMPLES['survey'].path}\nn/a\nlate again"
    )
    page.get_by_role("button", name="Use these texts").click()
    expect_count(page, "Rows read", 3)  # a pasted path is a text, not a file to open
    expect_count(page, "Non-answer", 1)

    page.get_by_role("tab", name="Samples").click()
    page.get_by_role("button", name=SAMPLES["headlines"].title).first.click()
    expect_count(page, "Rows read", len(read(SAMPLES["headlines"].path).texts))


def test_filtered_and_stacked_answers_reach_the_run(page, tmp_path):
    rows = [[team, COMMENTS[i % 6], COMMENTS[(i + 1) % 6] * (i % 2)] for i, team in enumerate("aaaabbbb")]
    (path := tmp_path / "boxes.csv").write_text(delimited([["team", "Idea 1", "Idea 2"], *rows]), newline="")
    upload(page, path)
    page.get_by_role("button", name="Use all 2 boxes").first.click()
    expect(page.get_by_text("Stacked with 1 more column")).to_be_visible()
    page.get_by_role("tab", name="Filter and split").click()
    for label, option in (("Filter rows by", "team"), ("team is", "b")):
        choose(page, label, option)
        page.keyboard.press("Escape")
    expect_count(page, "Filtered out", 4)

    page.get_by_role("button", name="Find the themes").first.click()
    page.locator('[class*="st-key-result-"]').wait_for()
    go_to(page, "Export")
    page.get_by_role("tab", name="Run it again from code").click()
    expect(page.get_by_text("--where=team=b --stack='Idea 2'")).to_be_visible()


def test_new_data_does_not_discard_edits_without_asking(page, tmp_path):
    project = analyse(read(SAMPLES["headlines"].path), method="k-means", n_clusters=3)
    project.rename(0, "Typed by hand")
    project.save(tmp_path / "saved.textswarm")
    go_to(page, "Data")
    send(page, tmp_path / "saved.textswarm")
    expect(page.get_by_role("heading", name="headlines.csv")).to_be_visible()

    (path := tmp_path / "later.csv").write_text(delimited(TABLE), newline="")
    upload(page, path)
    page.get_by_role("button", name="Find the themes").first.click()
    expect(page.get_by_role("button", name="Discard my edits and run")).to_be_visible()
    expect(page.get_by_text("Typed by hand").first).to_be_attached()
