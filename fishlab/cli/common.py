"""The options and messages that the commands share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from fishlab.content.editions import DEFAULT_EDITION
from fishlab.refusal import Refusal

_LESSON_FILE = "fishlab.lesson_file"

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

edition_argument = click.argument("edition", default=DEFAULT_EDITION)
csv_option = click.option("--csv", "csv_file", type=FILE, help="Write rows here.")


def _as_a_folder(context: click.Context, _: object, content: Path | None) -> Path | None:
    """A lesson file stays unzipped until the command ends."""
    if content is None or content.is_dir():
        return content
    from fishlab.learning.sent.sealing import as_a_folder

    context.meta[_LESSON_FILE] = content
    with explained():
        return context.find_root().with_resource(as_a_folder(content, warn))


content_option = click.option(
    "--content",
    type=click.Path(exists=True, path_type=Path),
    callback=_as_a_folder,
    metavar="DIR_OR_FILE",
    help="A folder of edited lessons, made by `fishlab lessons`, or a lesson file.",
)


@contextmanager
def explained(lead: str = "") -> Iterator[None]:
    """Bad input ends in a message, not a traceback."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise click.ClickException(f"{lead}{error}") from None


def check_target(target: Path, *inputs: str) -> None:
    lesson_file = click.get_current_context().meta.get(_LESSON_FILE)
    if any(name and target.resolve() == Path(name).resolve() for name in (*inputs, lesson_file)):
        raise Refusal(f"That would overwrite {target}, which is an input. Choose another name.")
    if not target.parent.is_dir():
        raise Refusal(f"Cannot write {target}: there is no folder {target.parent}.")


def warn(problems: Iterable[str]) -> None:
    for problem in problems:
        click.echo(f"Warning: {problem}", err=True)
