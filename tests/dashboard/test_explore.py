"""The tabs below the Cluster page's controls."""

import copy

from textswarm.project import analyse
from textswarm.tables.reading import NamedBytes, read


def on(tab, name):
    tab.session_state["explore-tab"] = name
    return tab.run()


def test_the_tables_filter_follows_its_cluster_through_a_rename_and_its_undoing(tab, project):
    name = project.names[0]
    project.rename(0, "Mine")
    on(tab, "Table").find("selectbox", "Cluster").set_value(0)
    before = on(tab, "Table").find("selectbox", "Cluster").key
    tab.find("button", "Undo").click()
    box = on(tab, "Table").find("selectbox", "Cluster")
    assert box.key != before and box.value == 0
    assert set(tab.dataframe[0].value["Cluster"]) == {name}


def test_rows_and_texts_are_told_apart_where_they_differ(tab):
    rows = "The bus is late. The bus is slow.\nA late bus. A slow bus.\nClean seats\nThe seats are clean\n"
    corpus = read(NamedBytes("answers.txt", rows.encode()))
    project = analyse(corpus, split=True, n_clusters=1, space="words", cycles=2)
    tab.visitor.resume(project)
    tab.look_at(cluster=0)
    assert tab.says("**4** of 4 rows") and tab.says("They hold 6 texts")
    assert tab.find("selectbox", "Move to").placeholder == "Move all 6 texts to…"


def test_the_reports_title_lasts_as_long_as_its_file(tab, project):
    tab.go_to("export").find("text_input", "Title").set_value("May")
    tab.run().visitor.adopt(copy.copy(project))
    assert tab.run().find("text_input", "Title").value == "May"
    tab.visitor.adopt(copy.deepcopy(project))
    assert tab.run().find("text_input", "Title").value == ""
