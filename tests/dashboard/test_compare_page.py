"""A verdict or an error is shown only for the choices that gave it."""

import pytest

from textswarm_dashboard.views.compare.controls import JOB


@pytest.fixture
def page(open_tab):
    tab = open_tab("compare")
    tab.find("multiselect", "Methods to run").set_value(["wordcom", "chameleon"])
    return tab.run()


def test_a_verdict_names_its_column_and_is_folded_away_for_another(page):
    assert page.press("Compare").says("Scored against the column “Theme”") and not page.info
    page.find("selectbox", "Score against").set_value("Rating")
    assert "scored against “Theme”" in page.run().expander[0].label
    assert any("mean F" in each.value for each in page.expander[0].markdown)
    assert page.press("Compare").says("“Rating”") and not page.expander


def test_an_error_does_not_outlive_its_file(page, headlines):
    page.find("selectbox", "Score against").set_value("Respondent")
    assert "different values" in page.press("Compare").error[0].value
    page.visitor.load(headlines)
    assert not page.run().error


def test_the_papers_stemming_is_on_show_and_can_be_changed(page):
    page.find("selectbox", "Start from").set_value("cludipso")
    page.run().find("multiselect", "Methods to run").set_value(["chameleon"])
    assert page.press("Compare").says("Stemming was off")
    page.find("toggle", "Stemming").set_value(True)
    assert page.press("Compare").visitor.jobs[JOB].result.plan.common.text.stem
