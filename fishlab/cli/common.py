"""The options and messages that the commands share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from fishlab.content.editions import DEFAULT_EDITION
from fishlab.refusal import Refusal

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

content_option = click.option(
    "--content", type=EXISTING_FOLDER, help="A folder of edited lessons, made by `fishlab lessons`."
)
edition_argument = click.argument("edition", default=DEFAULT_EDITION)
csv_option = click.option("--csv", "csv_file", type=FILE, help="Write rows here.")


@contextmanager
def explained(lead: str = "") -> Iterator[None]:
    """Bad input ends in a message, not a traceback."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise click.ClickException(f"{lead}{error}") from None


def check_target(target: Path, *inputs: str) -> None:
    if any(target.resolve() == Path(name).resolve() for name in inputs):
        raise Refusal(f"That would overwrite {target}, which is an input. Choose another name.")
    if not target.parent.is_dir():
        raise Refusal(f"Cannot write {target}: there is no folder {target.parent}.")


def warn(problems: Iterable[str]) -> None:
    for problem in problems:
        click.echo(f"Warning: {problem}", err=True)
