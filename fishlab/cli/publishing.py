"""The commands that write lessons out: to edit, as a site, or on paper."""

from pathlib import Path

import click

from fishlab.cli.common import (
    EXISTING_FOLDER,
    FILE,
    FOLDER,
    check_target,
    content_option,
    edition_argument,
    explained,
    warn,
)
from fishlab.content.copies import copy_lessons
from fishlab.content.editions import load_edition
from fishlab.learning.catalogue import Catalogue


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def lessons(folder: Path) -> None:
    """Copy the lessons, quizzes and editions to DIR for editing. Never overwrites."""
    try:
        for path, is_new in copy_lessons(folder):
            click.echo(f"{'copied' if is_new else 'kept  '} {path}")
    except OSError as error:
        raise click.ClickException(f"Cannot copy to {folder}: {error.strerror}") from None
    click.echo(f'To try your changes: fishlab serve --content "{folder}"')


@click.command("site")
@click.argument("folder", metavar="DIR", type=FOLDER)
@content_option
@click.option(
    "--earlier",
    multiple=True,
    type=EXISTING_FOLDER,
    help="Also keep the lessons of this site or content folder. Repeatable, oldest first.",
)
def write_site(folder: Path, content: Path | None, earlier: tuple[Path, ...]) -> None:
    """Write fishlab to DIR as a static site, and as one file. Needs Node.js."""
    from fishlab.site.browser.host import ONE_FILE, TEACHERS_FILE
    from fishlab.site.build import build_site

    click.echo("Building the site. The first time, this downloads about 8 MB.")
    with explained("Cannot build the site. "):
        warn(build_site(folder, Catalogue(content), earlier))
    click.echo(
        f"Put all of {folder} on any web host. Your pages start at its address with prepare/ added."
        f"\nWith no host, open {folder / TEACHERS_FILE}, and give students {folder / ONE_FILE}."
    )


@click.command("print")
@edition_argument
@click.option("--out", type=FILE, required=True, help="The HTML file to write.")
@content_option
def print_kit(edition: str, out: Path, content: Path | None) -> None:
    """Write the print-at-home kit for EDITION, an id or your own file."""
    from fishlab.paper.kit import kit

    with explained():
        check_target(out, edition)
        catalogue = Catalogue(content)
        out.write_text(kit(load_edition(catalogue.edition(edition)), catalogue), "utf-8")
    click.echo(f"Open {out} in a browser, and print it at 100%.")
