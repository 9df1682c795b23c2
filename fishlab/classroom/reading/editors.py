"""What a student typed into a rich text editor, without the HTML that the editor adds."""

import html
import re

from fishlab.learning import code

# A tag's name is short, unlike a code that someone has put between angle brackets.
_TAG = re.compile(r"</?[A-Za-z][\w:-]{0,15}(?:\s[^<>]*+)?/?>|<![^<>]*+>")
_END_OF_A_BLOCK = re.compile(r"</(?:p|div|li|tr|h\d)>", re.IGNORECASE)
_PARAGRAPHS = re.compile(r"\s*<(p|div)\b.*</\1>\s*", re.DOTALL)


def without_markup(text: str) -> str:
    """Some exports escape the editor's HTML a second time."""
    for _ in range(2):
        text = html.unescape(_TAG.sub(" ", _END_OF_A_BLOCK.sub("\n", text)))
    return text


def as_typed(cell: str) -> str:
    """Any other cell with tags in it is the student's own writing, and stays as it is."""
    if not ("<" in cell or "&" in cell) or len(cell) > 2 * code.MAX_PASTED_CHARACTERS:
        return cell
    plain = without_markup(cell)
    return plain.strip() if code.resembles_one(plain) or _PARAGRAPHS.fullmatch(cell) else cell
