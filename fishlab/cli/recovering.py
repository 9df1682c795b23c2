"""The command that deals with a damaged file of classes."""

from pathlib import Path

import click

from fishlab.cli.common import EXISTING_FOLDER, explained
from fishlab.environment import data_folder


@click.command()
@click.option(
    "--data",
    type=EXISTING_FOLDER,
    help="Where class results are kept. Default: your user data folder.",
)
def recover(data: Path | None) -> None:
    """Set a damaged file of classes aside, and go back to its last good copy."""
    from fishlab.classroom.records import safekeeping
    from fishlab.server.claim import claim

    # A running server would go on writing to the file that is set aside.
    with explained(), claim(folder := data or data_folder()):
        click.echo(safekeeping.recover(folder))
