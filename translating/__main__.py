"""`python -m translating es` starts the Spanish catalog, or brings it up to date."""

import click
from babel import localedata

from fishlab.words.speech import CATALOGS
from translating.extracting import update_catalog


@click.command()
@click.argument("language")
def main(language: str) -> None:
    if not localedata.exists(language):
        raise click.BadParameter(f"{language!r} is not a language's code, such as es or pt_BR.")
    update_catalog(path := CATALOGS / f"{language}.po")
    click.echo(path)


main()
