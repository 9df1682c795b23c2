"""The `fishlab` command."""

import csv
import json
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO, Literal

import click

from fishlab.content.csv_out import inert_row
from fishlab.content.editions import DEFAULT_EDITION, find_edition, load_edition
from fishlab.content.lessons import FIRST_LESSON
from fishlab.environment import CONTENT_VARIABLE, DATA_VARIABLE, data_folder
from fishlab.lab import balance
from fishlab.lab.experiment import GAMES, ROUNDS, Experiment, columns, scaled
from fishlab.lab.tally import Tally
from fishlab.learning.catalogue import Catalogue, copy_lessons
from fishlab.paths import NOTEBOOKS
from fishlab.refusal import Refusal

_content_option = click.option(
    "--content",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of edited lessons, made by `fishlab lessons`.",
)
_csv_option = click.option(
    "--csv", "csv_file", type=click.Path(dir_okay=False, path_type=Path), help="Write rows here."
)


@contextmanager
def _explained(lead: str = "") -> Iterator[None]:
    """Bad input ends in a message, not a traceback."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise click.ClickException(f"{lead}{error}") from None


def _check_target(target: Path, *inputs: str) -> None:
    if any(target.resolve() == Path(name).resolve() for name in inputs):
        raise Refusal(f"That would overwrite {target}, which is an input. Choose another name.")
    if not target.parent.is_dir():
        raise Refusal(f"Cannot write {target}: there is no folder {target.parent}.")


@click.group(invoke_without_command=True)
@click.version_option(package_name="fishlab")
@click.pass_context
def main(context: click.Context) -> None:
    """A coral reef board game for the classroom. On its own, opens the home page."""
    # Older Windows consoles lack curly quotes and the minus sign.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if context.invoked_subcommand is None:
        context.invoke(serve)


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: the first free from 8866.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@_content_option
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where class results are kept. Default: your user data folder.",
)
@click.option("--share", is_flag=True, help="Run a class: let students on this network join.")
@click.option("--lesson", metavar="ID", help="With --share: start with this lesson open.")
@click.option("--class", "class_name", metavar="NAME", help="With --lesson. Default: My class.")
@click.option(
    "--seats",
    type=click.IntRange(1, 300),
    help="With --share: how many students get a kernel, for a lesson that needs one. Default: 40.",
)
@click.option("--host", help="With --share: listen on this one address of the computer.")
def serve(
    port: int | None,
    no_browser: bool,
    content: Path | None,
    data: Path | None,
    share: bool,
    lesson: str | None,
    class_name: str | None,
    seats: int | None,
    host: str | None,
) -> None:
    """Serve the game, the lessons and the dashboard: to this computer alone, unless --share."""
    from fishlab.server.app import Server, site
    from fishlab.server.sharing import ClassServer

    if (seats or host or lesson) and not share:
        raise click.UsageError("--lesson, --seats and --host need --share.")
    if class_name is not None and not lesson:
        raise click.UsageError("--class needs --lesson.")
    folder, data = (content or NOTEBOOKS).resolve(), (data or data_folder()).resolve()
    catalogue = Catalogue(folder)
    with _explained("Cannot start the server: "):
        server: Server
        if share:
            server = ClassServer(catalogue, port, host, data, seats or 40)
            if lesson:
                server.open_lesson(lesson, "My class" if class_name is None else class_name)
        else:
            server = Server(site(catalogue), port)
        _warn(catalogue.readable()[1])
    os.environ.update({CONTENT_VARIABLE: str(folder), DATA_VARIABLE: str(data)})
    server.run(open_browser=not no_browser)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def lessons(folder: Path) -> None:
    """Copy the lessons, quizzes and editions to DIR for editing. Never overwrites."""
    try:
        for path, is_new in copy_lessons(folder):
            click.echo(f"{'copied' if is_new else 'kept  '} {path}")
    except OSError as error:
        raise click.ClickException(f"Cannot copy to {folder}: {error.strerror}") from None
    click.echo(f'To try your changes: fishlab serve --content "{folder}"')


@main.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@_content_option
def write_site(folder: Path, content: Path | None) -> None:
    """Write fishlab to DIR as a static site, and as one file. Needs Node.js."""
    from fishlab.pages.addresses import ONE_FILE
    from fishlab.site.build import build_site

    click.echo("Building the site. The first time, this downloads about 8 MB.")
    with _explained("Cannot build the site. "):
        _warn(build_site(folder, Catalogue(content)))
    click.echo(f"Put all of {folder} on any web host, or open {folder / ONE_FILE} in a browser.")


@main.command()
@click.option("--students", type=click.IntRange(1, 5000), default=30, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
def demo_class(students: int, seed: int) -> None:
    """Print a simulated class that took lesson 1, as a Google Forms CSV."""
    from fishlab.classroom.demo import demo_export

    export = demo_export(Catalogue().lesson(FIRST_LESSON), students, seed)
    click.echo(export.removeprefix("\ufeff").encode(), nl=False)


_import_file = click.File("rb", lazy=True)
_files_argument = click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=_import_file
)


def _read(file: BinaryIO) -> tuple[str, bytes]:
    from fishlab.classroom.sheets import MAX_UPLOAD_BYTES

    with file:
        return Path(file.name).name, file.read(MAX_UPLOAD_BYTES + 1)


def _warn(problems: Iterable[str]) -> None:
    for problem in problems:
        click.echo(f"Warning: {problem}", err=True)


@main.command()
@_files_argument
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of text.")
@_csv_option
@_content_option
def report(
    files: tuple[BinaryIO, ...], as_json: bool, csv_file: Path | None, content: Path | None
) -> None:
    """Summarise form exports or code files. Nothing is stored."""
    from fishlab.classroom.batch import Batch

    with _explained():
        batch = Batch(map(_read, files), content)
        _warn(batch.problems)
        if csv_file:
            _check_target(csv_file, *(file.name for file in files))
            csv_file.write_bytes(batch.as_csv().encode())
    click.echo(json.dumps(batch.as_json(), indent=2) if as_json else batch.as_text())


@main.command()
@_files_argument
@click.option("--canvas", metavar="EXPORT", type=_import_file, help="Fill in this Canvas export.")
@click.option("--moodle", is_flag=True, help="Write a file for Moodle's grade import.")
@click.option(
    "--roster", metavar="FILE", type=_import_file, help="The class list to match against."
)
@click.option("--assignment", metavar="TITLE", default="", help="Default: found by its title.")
@click.option(
    "--credit",
    type=click.Choice(["completion", "post-quiz"]),
    default="completion",
    show_default=True,
    help="Full marks for finishing, or the second quiz's score.",
)
@_content_option
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The CSV to write.",
)
def grades(
    files: tuple[BinaryIO, ...],
    canvas: BinaryIO | None,
    moodle: bool,
    roster: BinaryIO | None,
    assignment: str,
    credit: Literal["completion", "post-quiz"],
    content: Path | None,
    out: Path,
) -> None:
    """Write a gradebook file with the sure matches, and list the rest. Nothing is stored."""
    from fishlab.classroom.batch_grades import BatchGrades
    from fishlab.classroom.gradebook import Grading

    if moodle == (canvas is not None):
        raise click.UsageError("Give either --canvas EXPORT or --moodle.")
    with _explained():
        _check_target(out, *(file.name for file in (*files, canvas, roster) if file is not None))
        export, people = (None if file is None else _read(file) for file in (canvas, roster))
        made = BatchGrades(map(_read, files), export, people, assignment, Grading(credit), content)
        _warn(made.batch.problems)
        out.write_bytes(made.file.text.encode())
    click.echo(f"{made.as_text()}\nWrote {out}")


_edition_argument = click.argument("edition", default=DEFAULT_EDITION)
_seed_option = click.option("--seed", default=1, show_default=True)


def _progress(games: int) -> Any:
    return click.progressbar(
        length=games, label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty()
    )


@contextmanager
def _rows_to(
    path: Path | None, columns: Iterable[str], edition: str
) -> Iterator[Callable[[Iterable[Any]], None]]:
    """An earlier file of that name stays as it is unless the run finishes."""
    if path is None:
        yield lambda _: None
        return
    _check_target(path, edition)
    partial = path.with_name(f"{path.name}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="") as file:
            (writer := csv.writer(file)).writerow(columns)
            yield lambda rows: writer.writerows(map(inert_row, rows))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@main.command()
@_edition_argument
@click.option("--games", default=1000, show_default=True)
@click.option("--bot", default="greedy", show_default=True, help="One for all seats, or a,b,c,d.")
@_seed_option
@click.option("--jobs", default=1, show_default=True, help="How many processes play.")
@_csv_option
def simulate(
    edition: str, games: int, bot: str, seed: int, jobs: int, csv_file: Path | None
) -> None:
    """Have bots play EDITION many times, and report who wins."""
    # After Ctrl-C, joblib would advise the user to ask for fewer games.
    warnings.filterwarnings("ignore", r"\d+ tasks ", module="joblib")
    bots = [name.strip() for name in bot.split(",")]
    with _explained(), _rows_to(csv_file, balance.SeatResult._fields, edition) as write:
        rules = load_edition(find_edition(edition))
        tally = Tally({key: species.name for key, species in rules.species.items()})
        batches = balance.batches(rules, games, bots if bots[1:] else bots[0], seed, jobs)
        with _progress(games) as bar:
            for rows in batches:
                write(rows)
                tally.add(rows)
                bar.update(rows[-1].game + 1 - rows[0].game)
    click.echo(f"{rules.name}, seed {seed}: {tally}")


@main.command()
@_edition_argument
@click.option(
    "--cards", metavar="FAMILY=N", multiple=True, required=True, help="As in heat=3. Repeatable."
)
@click.option("--games", default=GAMES, show_default=True, help="Pairs of games.")
@_seed_option
@click.option("--rounds", default=ROUNDS, show_default=True)
@click.option("--bot", default="greedy", show_default=True)
@_csv_option
def experiment(
    edition: str,
    cards: tuple[str, ...],
    games: int,
    seed: int,
    rounds: int,
    bot: str,
    csv_file: Path | None,
) -> None:
    """Play EDITION with and without more of a family of cards, and report the change."""
    times = {}
    for setting in ",".join(cards).split(","):
        if not (found := re.fullmatch(r"\s*([\w-]+)\s*[=:]\s*(-?\d{1,9})\s*", setting)):
            raise click.BadParameter(f"{setting!r} is not like heat=3.", param_hint="--cards")
        if found[1].lower() in times:
            raise click.BadParameter(f"{found[1]} is given twice.", param_hint="--cards")
        times[found[1].lower()] = int(found[2])
    with _explained():
        rules = load_edition(find_edition(edition))
        run = Experiment(rules, scaled(rules, times), None, games, seed, rounds, bot)
    with _explained(), _rows_to(csv_file, columns(rules), edition) as write:
        with _progress(games) as bar:
            while not run.done:
                run.advance(0.2)
                bar.update(run.played - bar.pos)
        write(run.rows())
    click.echo(
        f"{rules.name}, seed {seed}: {games:,} pairs of games by {bot} bots, to round {rounds}."
    )
    click.echo(run.effect() or "That is too few games to tell a change from chance.")
    for species, effect in run.species_effects().items():
        name = rules.species[species].name
        click.echo(f"  {name:26} {effect.change:+5.1f}  ({effect.low:+.1f} to {effect.high:+.1f})")
    if collapses := run.collapses_in_words():
        click.echo(collapses)


@main.command("print")
@_edition_argument
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The HTML file to write.",
)
@_content_option
def print_kit(edition: str, out: Path, content: Path | None) -> None:
    """Write the print-at-home kit for EDITION, an id or your own file."""
    from fishlab.paper.kit import kit

    with _explained():
        _check_target(out, edition)
        catalogue = Catalogue(content)
        out.write_text(kit(load_edition(catalogue.edition(edition)), catalogue), "utf-8")
    click.echo(f"Open {out} in a browser, and print it at 100%.")
