"""What each option is called."""

from fishlab.engine.decisions import Option
from fishlab.engine.table import Table


def label(option: Option, table: Table) -> str:
    """`table` is as it stood when the option was on offer."""
    return option.label
