"""Options and output that every command shares, in all four packages."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from rich.console import Console

from crosscheck.cli.output import safe_output
from crosscheck.errors import CrosscheckError, InputError
from crosscheck.rows import open_text

if TYPE_CHECKING:
    from rich.progress import Progress

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
MAX_FILE_BYTES = 256 * 2**20


def setting(name: str, help: str, **attributes: Any) -> Decorator:
    """An option that is also a variable, because Toolforge offers only variables."""
    variable = "CROSSCHECK_" + name.upper().replace("-", "_")
    return click.option(f"--{name}", envvar=variable, show_envvar=True, help=help, **attributes)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet.")
templates_option = setting(
    "templates", "A file that extends the table of templates.", type=click.Path(path_type=Path)
)


class ExplainingGroup(click.Group):
    """Reports a failure as one line and exit status 1."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        with safe_output():
            return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe has had enough
        except (CrosscheckError, OSError) as error:
            raise click.ClickException(" ".join(str(error).split())) from error


def typed_text(argument: str) -> str:
    """The type of an argument in words. Under an ASCII locale Python leaves its UTF-8 undecoded."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError as error:
        raise click.BadParameter("it is not UTF-8 text. Set the terminal to UTF-8.") from error


def console(*, stderr: bool = False) -> Console:
    """A console that prints articles' text as it is, never as markup."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=not stderr)


def progress() -> "Progress":
    """Progress bars on stderr, shown only to a person."""
    from rich.progress import Progress, TimeElapsedColumn

    errors = console(stderr=True)
    return Progress(
        *Progress.get_default_columns(),
        TimeElapsedColumn(),
        console=errors,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not errors.is_terminal,
    )


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def read_text(path: Path) -> str:
    """The text of a UTF-8 file, or of standard input for `-`."""
    with open_text(path) as file:
        text = file.read(MAX_FILE_BYTES + 1)
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than {MAX_FILE_BYTES >> 20} MB. Split it.")
    return text
