"""The command that puts an edited lesson in a link, or in a lesson file."""

from pathlib import Path

import click

from fishlab.cli.common import FILE, check_target, content_option, explained


@click.command()
@click.argument("lesson_id", metavar="ID")
@click.option(
    "--site", metavar="URL", required=True, help="Any fishlab site, one file or class server."
)
@content_option
@click.option("--class", "class_label", metavar="NAME", default="", help="The class's label.")
@click.option("--out", type=FILE, help="Also write the lesson file, a .zip, here.")
def link(
    lesson_id: str, site: str, content: Path | None, class_label: str, out: Path | None
) -> None:
    """Print the class link to the lesson ID, with your changes in it."""
    from fishlab.cli.sending import Sending

    with explained():
        sending = Sending(lesson_id, content, site, class_label)
        for note in sending.notes():
            click.echo(note, err=True)
        if out:
            check_target(out)
            out.write_bytes(sending.file())
            click.echo(f"Wrote {out}.", err=True)
        if sending.obstacle and not out:
            raise click.ClickException(
                f"{sending.obstacle} It needs a lesson file: add --out {sending.file_name}"
            )
        if sending.obstacle:
            click.echo(f"{sending.obstacle} {sending.how_to_open}", err=True)
    if sending.link:
        click.echo(sending.link)
