"""The `textswarm` command. The engine is imported within each command, so that `--help` is quick."""

import io
import sys
from collections.abc import Sequence

import typer

from textswarm.cli import cluster, code, compare, dashboard, label, options, terminal
from textswarm.core.errors import TextswarmError

FAILED, MISUSED, INTERRUPTED = 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every console can show every script
    try:
        words = sys.argv[1:] if arguments is None else arguments
        app = _app(clustering="cluster" in words or "compare" in words)
        status = app(arguments, prog_name="textswarm", standalone_mode=False) or 0
    except TextswarmError as error:
        return _fail(str(error), FAILED)
    except MemoryError:
        return _fail("There is not enough memory: use fewer rows, or close other programs.", FAILED)
    except typer.TyperException as error:
        return _fail(f"{error.format_message().rstrip('.')}. Add --help to see what is allowed.", MISUSED)
    except KeyboardInterrupt:
        status = INTERRUPTED
    return _fail("Interrupted.", status) if status == INTERRUPTED else status


def _app(*, clustering: bool) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,  # they would print users' texts among the local variables
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(dashboard.dashboard)
    # Reading the methods' declarations imports the whole engine.
    declared = options.method_options() if clustering else {}
    groups = options.READING, options.LIMITS
    app.command()(
        options.extended(
            cluster.cluster, options.STUDY, options.NAMING, options.TEXT, options.SPACE, declared, *groups
        )
    )
    app.command()(
        options.extended(code.code, options.STUDY, options.NAMING, options.TEXT, options.SPACE, *groups)
    )
    app.command()(options.extended(compare.compare, options.TEXT, options.SPACE, declared, *groups))
    app.command()(options.extended(label.label, options.STUDY, *groups))
    app.command()(dashboard.warm_up)
    return app


def _fail(message: str, status: int) -> int:
    print(f"textswarm: {terminal.plain(message)}", file=sys.stderr)
    return status
