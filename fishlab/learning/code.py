"""The progress code: FISH, a version digit, base 58 of checksum and deflated MessagePack, FIN.

Letters and digits alone survive mail, chat and spreadsheets, so everything else in pasted text
can be dropped. Base 58 has no capital I, so neither marker can appear inside a code.
"""

import re
import unicodedata
import zlib
from math import ceil, log2

import msgspec

from fishlab.learning.migrations.codes import progress_in
from fishlab.learning.progress import Progress
from fishlab.refusal import Refusal

VERSION = 5
MAX_PASTED_CHARACTERS = 30_000
_MAX_BODY_CHARACTERS = 25_000
_MAX_UNPACKED_BYTES = 40_000
_ALPHABET = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
_RAW_DEFLATE = -15
# What most codes hold, which deflate can then refer to. It is part of the format.
_COMMON = (
    b"\xa5games\xa7predict\x81\xa7choices\xa4play\x81\xa6curves\xa7explain\x81\xa7written\x93"
    b"\xa8pre-quiz\x82\xa7choices\xa9post-quiz\x82\xa7choices\xa7hand-in\x80"
)
# Shorter than any real body, and longer than a stray phrase such as "FISH 2 FIN".
_SHORTEST_BODY = 40
_DIGIT_VALUES = bytes.maketrans(_ALPHABET.encode(), bytes(range(len(_ALPHABET))))
_PUNCTUATION = bytes(n for n in range(128) if not chr(n).isalnum())
# All but ASCII and its look-alikes: full-width, bold or italic letters, and a PDF's ligatures.
_NEVER_IN_A_CODE = re.compile("[^\0-\x7f\uff00-\uff5f\U0001d400-\U0001d7ff\u210e\ufb00-\ufb06]+")
# Of several in one paste, only the longest are tried.
_MAX_CANDIDATES = 50
# Unbroken and in both cases, unlike a question that says "it starts with FISH1 and ends with FIN".
_JUMBLE = r"(?=\w{0,19}[a-z])(?=\w{0,19}[A-Z0-9])[A-Za-z0-9]{20}"

_CUT = "Part of this code is missing. Copy all of it, from FISH at the start to FIN at the end."
_ALTERED = (
    "This code has been changed, or a piece is missing from the middle."
    " Copy it again from where you saved it, without retyping."
)
_NEWER = "This code is from a newer version of fishlab. Open the lesson link that made it."
_FOREIGN = "This is not a fishlab progress code. A code starts with FISH and ends with FIN."


def encode(progress: Progress) -> str:
    number = _as_number(progress)
    return f"FISH{VERSION}{_digits(number, _most_digits(number)).lstrip(_ALPHABET[0])}FIN"


def length_of(progress: Progress) -> int:
    """That of its code, or one more. It is much the quicker to find."""
    return len("FISH1FIN") + _most_digits(_as_number(progress))


def _as_number(progress: Progress) -> int:
    deflate = zlib.compressobj(level=9, wbits=_RAW_DEFLATE, zdict=_COMMON)
    fields = list(msgspec.structs.astuple(progress))
    # The last fields are optional, and most codes have none of them.
    while fields[-1] == "":
        fields.pop()
    payload = deflate.compress(msgspec.msgpack.encode(fields)) + deflate.flush()
    # The leading 1 keeps any zero bytes at the start of the checksum.
    return int.from_bytes(b"\1" + _checksum(payload) + payload)


def _most_digits(number: int) -> int:
    return ceil(number.bit_length() / log2(len(_ALPHABET)))


def _digits(number: int, count: int) -> str:
    """Padded to `count`. By halves, as in `_number`."""
    if (half := count // 2) > 20:
        high, low = divmod(number, len(_ALPHABET) ** half)
        return _digits(high, count - half) + _digits(low, half)
    digits = []
    for _ in range(count):
        number, digit = divmod(number, len(_ALPHABET))
        digits.append(_ALPHABET[digit])
    return "".join(reversed(digits))


def decode(pasted: str) -> Progress:
    return find(pasted)[1]


def find(pasted: str) -> tuple[str, Progress]:
    """The code within `pasted`, and what it holds. Of several, the one with the most work in it."""
    if len(pasted) > MAX_PASTED_CHARACTERS:
        raise Refusal(f"That is over {MAX_PASTED_CHARACTERS:,} characters. Paste only the code.")
    text = _letters_and_digits(pasted)
    found, problems = [], []
    for candidate in sorted(split(text), key=len, reverse=True)[:_MAX_CANDIDATES]:
        try:
            found.append(_decode_one(candidate))
        except Refusal as problem:
            problems.append((len(candidate), str(problem)))
    if found:
        return max(found, key=lambda one: one[1].how_far)
    if problems:
        raise Refusal(max(problems)[1])
    if (start := re.search(r"fish\d", text.lower())) and "fin" in text.lower()[start.end() :]:
        raise Refusal(_ALTERED)
    raise Refusal(_CUT if re.search(f"[{_ALPHABET}]{{20}}FIN", text) else _FOREIGN)


def split(text: str) -> list[str]:
    """From the start of each code to the start of the next."""
    return re.split(r"(?=FISH\d)", text)[1:]


def resembles_one(text: str) -> bool:
    """True of a code even when it is cut or altered, and not of ordinary writing."""
    # Most cells of a sheet end here.
    if len(text) <= 60 and "FISH" not in text and "FIN" not in text:
        return False
    text = text[:MAX_PASTED_CHARACTERS]
    return bool(
        re.search(rf"FISH\d[{_ALPHABET}]{{60}}", _letters_and_digits(text))
        or re.search(rf"FISH\d{_JUMBLE}|(?:fish|FISH)\d\w{{100}}", text)
        or ("FIN" in text and re.search(rf"FIN\b(?<={_JUMBLE}FIN)", text))
    )


def _letters_and_digits(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _NEVER_IN_A_CODE.sub("", text))
    plain = text.encode("ascii", errors="ignore")
    return plain.translate(None, _PUNCTUATION).decode()


def _decode_one(candidate: str) -> tuple[str, Progress]:
    version, (body, end, _) = int(candidate[4]), candidate[5:].partition("FIN")
    if version > VERSION and len(body) >= _SHORTEST_BODY:
        raise Refusal(_NEWER)
    if not end:
        raise Refusal(_CUT if 1 <= version <= VERSION else _FOREIGN)
    if (
        not 1 <= version <= VERSION
        or len(body) > _MAX_BODY_CHARACTERS
        or set(body) - set(_ALPHABET)
    ):
        raise Refusal(_ALTERED)
    raw = as_bytes(_number(body.encode().translate(_DIGIT_VALUES)))
    payload = raw[5:]
    if raw[:5] != b"\1" + _checksum(payload):
        raise Refusal(_ALTERED)
    try:
        inflate = zlib.decompressobj(_RAW_DEFLATE, _COMMON)
        progress = progress_in(inflate.decompress(payload, _MAX_UNPACKED_BYTES), version)
    except (zlib.error, ValueError, RecursionError):
        # The checksum held, so a later release may have put in something that we cannot read.
        raise Refusal(_NEWER if version == VERSION else _ALTERED) from None
    return f"FISH{version}{body}FIN", progress


def _number(digits: bytes) -> int:
    """By halves, since a digit at a time would cost the square of the length."""
    if (half := len(digits) // 2) > 20:
        low = digits[half:]
        return _number(digits[:half]) * int(len(_ALPHABET) ** len(low)) + _number(low)
    number = 0
    for digit in digits:
        number = number * len(_ALPHABET) + digit
    return number


def as_bytes(number: int) -> bytes:
    return number.to_bytes((number.bit_length() + 7) // 8)


def _checksum(payload: bytes) -> bytes:
    return zlib.crc32(payload).to_bytes(4)
