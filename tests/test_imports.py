"""Imports follow the data: each part uses only the layers before its own."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ENGINE = """
arrays caching errors progress samples
colours parallel settings writing
method reading text
naming spaces
baselines swarm wordcom
catalogue counting fitting
request
result searching
insight workbench
assign run
estimating evaluation
api project teaching
report warming
cli __init__
__main__
"""
DASHBOARD = """
__init__ autosave choices limits navigation phrases safe
charts workers
visitor
store
state
jobs
downloads maps uploads
runs
panels
shell views
"""


def imports(folder):
    """Each file's path within `folder`, with each dotted name that it imports, split at the dots."""
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = node.module.split(".") if isinstance(node, ast.ImportFrom) else []
                for alias in node.names:
                    yield path.relative_to(ROOT / folder), [*module, *alias.name.split(".")]


@pytest.mark.parametrize(
    ("folder", "layers"),
    [("engine/textswarm", ENGINE), ("dashboard/textswarm_dashboard", DASHBOARD)],
    ids=["engine", "dashboard"],
)
def test_imports_go_one_way(folder, layers):
    depth = {part: place for place, layer in enumerate(layers.splitlines()) for part in layer.split()}
    uses = {
        (path.parts[0].removesuffix(".py"), name[1])
        for path, name in imports(folder)
        if name[0] == Path(folder).name
    }
    assert uses
    assert not {(user, used) for user, used in uses if user != used and depth[used] >= depth[user]}


@pytest.mark.parametrize("folder", ["engine/textswarm", "dashboard/textswarm_dashboard/workers"])
def test_the_engine_and_the_workers_never_import_streamlit(folder):
    assert "streamlit" not in {name[0] for _, name in imports(folder)}


@pytest.mark.parametrize("folder", ["engine", "dashboard"])
def test_nothing_imports_a_module_that_windows_lacks(folder):
    assert not {"fcntl", "grp", "pty", "pwd", "resource", "termios"} & {
        name[0] for _, name in imports(folder)
    }
