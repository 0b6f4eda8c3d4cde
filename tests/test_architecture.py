"""The worked examples of docs/architecture.md."""

import re
import sys
from pathlib import Path
from types import ModuleType

import textswarm
from textswarm.methods.catalogue import METHODS
from textswarm.spaces.catalogue import KINDS, SPACES
from textswarm.tables import FORMATS
from textswarm.tables.reading import formats

PAGE = Path(__file__).parents[1] / "docs" / "architecture.md"
TEXTS = ["printer jams", "the printer jams daily", "printer jams again", "slow wifi", "the wifi is slow"]


def example(heading):
    module = ModuleType(heading)
    exec(re.search(rf"### {heading}\n.*?```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1], vars(module))
    return module


def test_a_method_is_one_file_and_one_line(monkeypatch):
    monkeypatch.setitem(METHODS, "heaviest", example("A method").METHOD)
    assert len(textswarm.cluster(TEXTS, method="heaviest", n_clusters=2, shift=1).labels) == len(TEXTS)


def test_a_space_is_one_file_and_one_line(monkeypatch):
    for catalogue in (SPACES, KINDS):
        monkeypatch.setitem(catalogue, "presence", example("A space").KIND)
    assert textswarm.cluster(TEXTS, space="presence", n_clusters=2).labels.tolist() == [0, 0, 0, 1, 1]


def test_a_file_format_is_one_file_and_one_line(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, f"{formats.__name__}.tasks", example("A file format"))
    monkeypatch.setitem(formats.CATALOGUE, "tasks", formats.Format("To-do list", "tasks", ".todo"))
    monkeypatch.setitem(FORMATS, "tasks", "To-do list")  # made from the catalogue as it is imported
    (tmp_path / "list.txt").write_text("[ ] Mend the printer\n[x] Ring about the wifi\n")
    assert textswarm.read(tmp_path / "list.txt").texts == ["Mend the printer", "Ring about the wifi"]
