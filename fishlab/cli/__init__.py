"""The `fishlab` command."""

import sys
from io import TextIOWrapper

import click

from fishlab.cli.lab import experiment, simulate
from fishlab.cli.linking import link
from fishlab.cli.publishing import lessons, print_kit, write_site
from fishlab.cli.recovering import recover
from fishlab.cli.results import demo_class, grades, report
from fishlab.cli.serving import serve

_COMMANDS = (
    serve,
    recover,
    lessons,
    link,
    write_site,
    print_kit,
    demo_class,
    report,
    grades,
    simulate,
    experiment,
)


@click.group(commands=_COMMANDS, invoke_without_command=True)
@click.version_option(package_name="fishlab")
@click.pass_context
def main(context: click.Context) -> None:
    """A coral reef board game for the classroom. On its own, opens the home page."""
    # Older Windows consoles lack curly quotes and the minus sign.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if context.invoked_subcommand is None:
        context.invoke(serve)
