"""Work outlasts a reload and a crash, is never discarded unasked, and is its owner's alone."""

from playwright.sync_api import expect

from benchmarks.dashboard import go_to, run, set_number, upload, visit
from benchmarks.exploring import open_cluster, pane, press, rename
from tests.dashboard.chores import wait_for

MINE = "A name of my own"


def edit(page, name=MINE):
    open_cluster(page, pane(page).locator(".opens .title").first.inner_text())
    rename(page, name)
    press(page, "All clusters")
    expect(pane(page)).to_contain_text(name)


def saves(server):
    return list(server.folder.glob("autosaves/*.textswarm"))


def test_a_new_run_asks_before_it_discards_edits(page):
    run(page)
    edit(page)
    press(page, "Run")
    press(page, "Keep my edits")
    expect(pane(page)).to_contain_text(MINE)

    set_number(page, "Cycles", 100_000)
    press(page, "Run")
    press(page, "Discard my edits and run")
    page.get_by_text("of 100,000").wait_for()
    edit(page, "Typed while it ran")
    press(page, "Stop")
    expect(page.get_by_role("dialog")).to_contain_text("while it ran")
    press(page, "Discard my edits and show it")
    expect(page.locator(".st-key-result-2")).to_be_visible()
    expect(pane(page)).not_to_contain_text("Typed while it ran")


def test_edits_outlast_a_reload_and_a_crash_for_their_owner_alone(start_server, open_page):
    server = start_server()
    (blocker := server.folder / "autosaves").write_text("A file, where the folder should be.")
    page = open_page(server.url)
    run(page)
    edit(page)
    expect(page.get_by_text("could not be saved")).to_be_visible()
    blocker.unlink()
    press(page, "Try saving again")
    wait_for(lambda: saves(server))
    page.reload()
    expect(pane(page)).to_contain_text(MINE)
    expect(page.get_by_text("could not be saved")).to_have_count(0)

    stranger = open_page(page.url)
    expect(stranger.get_by_text("A sample is loaded")).to_be_visible()
    server.restart()
    visit(stranger, server.url)
    expect(stranger.get_by_role("button", name="Restore them")).to_have_count(0)
    stranger.close()

    visit(page, server.url)
    press(page, "Restore them")
    expect(pane(page)).to_contain_text(MINE)
    press(page, "Clear my work")
    press(page, "Clear it all")
    expect(page.get_by_text("A sample is loaded")).to_be_visible()
    assert saves(server) == []


def test_a_class_server_survives_a_dead_worker_and_writes_no_ones_texts(start_server, open_page, tmp_path):
    server = start_server(TEXTSWARM_CLASSROOM="1")
    page = open_page(server.url)
    (tmp_path / "pupil.txt").write_text(
        "red apples\ngreen apples\nripe apples\nfast cars\nold cars\nred cars\n"
    )
    upload(page, tmp_path / "pupil.txt")
    run(page)
    edit(page)
    set_number(page, "Cycles", 100_000)
    set_number(page, "Clusters", 2)
    press(page, "Run")
    press(page, "Discard my edits and run")
    page.get_by_text("of 100,000").wait_for()
    for worker in server.processes()[1:]:
        worker.kill()
    expect(page.get_by_text("ended unexpectedly")).to_be_visible()
    expect(pane(page)).to_contain_text(MINE)
    go_to(page, "Data")
    expect(page.get_by_role("heading", name="pupil.txt")).to_be_visible()
    assert saves(server) == []
