"""A code short enough for a form's box. Writing that does not fit is in the downloaded file."""

from base64 import b64encode
from bisect import bisect_right
from copy import deepcopy
from dataclasses import dataclass

from fishlab.content.word_files import WORD_TYPE, word_file
from fishlab.learning import code
from fishlab.learning.progress import Progress
from fishlab.words.english import counted

# Half of what Microsoft Forms is reported to take, and the least that we know of.
FORM_CHARACTERS = 2000
_JOIN = 20


@dataclass(frozen=True)
class CodesToHandIn:
    to_paste: str
    whole: str
    # How many characters of writing the first lacks.
    left_out: int = 0
    # Says what both lack, if the work itself came from a code that was cut.
    missing: str = ""

    @property
    def word_link(self) -> str:
        """Microsoft Forms takes a Word file, and no plain text."""
        return f"data:{WORD_TYPE};base64,{b64encode(word_file(self.whole)).decode()}"


def codes_for_a_form(progress: Progress) -> CodesToHandIn:
    """The longest answers give way first, from their ends."""
    if len(whole := code.encode(progress)) <= FORM_CHARACTERS:
        return CodesToHandIn(whole, whole, missing=missing_words(progress))
    longest = max(len(text) for one in progress.answers.values() for text in ["", *one.written])
    first_too_long = bisect_right(
        range(longest), FORM_CHARACTERS, key=lambda most: code.length_of(_cut_to(most, progress))
    )
    short = _cut_to(max(0, first_too_long - 1), progress)
    left_out = short.characters_cut - progress.characters_cut
    return CodesToHandIn(code.encode(short), whole, left_out, missing_words(progress))


def _cut_to(most: int, progress: Progress) -> Progress:
    short = deepcopy(progress)
    for answers in short.answers.values():
        for box, text in enumerate(answers.written):
            answers.set_words(box, text[:most], answers.cut_from(box) + len(text[most:]))
    return short


def made_whole(progress: Progress, other: Progress) -> Progress:
    """With the ends of any cut answers that another copy of the same work has."""
    whole = deepcopy(progress)
    for step in whole.answers.keys() & other.answers.keys():
        ours, theirs = whole.answers[step], other.answers[step]
        for box, (start, text) in enumerate(zip(ours.written, theirs.written, strict=False)):
            gained = ours.cut_from(box) - theirs.cut_from(box)
            if 0 < gained <= len(text) and ends_alike(start, text[:-gained]):
                ours.set_words(box, start + text[-gained:], theirs.cut_from(box))
    return whole


def missing_words(progress: Progress) -> str:
    """For a student who has carried on from a code that was cut."""
    if not (cut := progress.characters_cut):
        return ""
    return (
        f"{counted(cut, 'character')} of your writing {'is' if cut == 1 else 'are'} missing on this"
        " device, because the code that you pasted was shortened. To get it all back, download your"
        " work on the device where you wrote it, and open that file under My code."
    )


def ends_alike(one: str, other: str) -> bool:
    """Whether what was cut from one would follow on from the other."""
    return one[-_JOIN:] == other[-_JOIN:]
