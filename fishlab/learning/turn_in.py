"""The teacher's form, which a student opens with their code already in its box.

A link's `form` setting is the form's prefilled address, less "https://". It reaches a student from
whoever sent the link, so every use of it is checked again.
"""

import re
from string import punctuation
from urllib.parse import quote

from fishlab.refusal import Refusal

# What a teacher types in the form's box for the code, before asking for its prefilled link.
PLACEHOLDER = "FISHCODE"
MAX_SETTING_CHARACTERS = 1000
# What a prefilled Google Form is reported to take.
MAX_ADDRESS_CHARACTERS = 8000

_SCHEME = "https://"
_PLACEHOLDER = re.compile(PLACEHOLDER, re.IGNORECASE | re.ASCII)
# Only names that every browser reads as they are written. One that ends in a number, such as
# 0x7f.1, would be read as an IP address.
_ADDRESS = re.compile(
    r"(?P<site>(?:[a-z0-9][a-z0-9-]{0,62}\.){1,6}[a-z][a-z0-9-]{1,62})(?::[0-9]{1,4})?"
    r"(?P<rest>[/?#][!-~]*)?",
    re.IGNORECASE | re.ASCII,
)
_SHORT_LINK = re.compile(r"forms\.gle/|forms\.(office\.com|cloud\.microsoft)/[re]/", re.IGNORECASE)
_EDIT_LINK = re.compile(
    r"docs\.google\.com/[^?#]*forms/[^?#]*/(edit|prefill)\b|forms\.[^/]+/pages/designpage",
    re.IGNORECASE,
)
_HOW = (
    f"In your form’s menu, choose to pre-fill it. Type {PLACEHOLDER} in the box for the code, get"
    " the link, and paste that here."
)


def form_setting(pasted: str) -> str:
    """From the form's prefilled link, as a teacher pastes it. Nothing pasted means no form."""
    if not (link := pasted.strip()):
        return ""
    if len(link.split()) > 1:
        raise Refusal("Paste only the form’s link, with no spaces or other words.")
    if link.lower().startswith("http://"):
        raise Refusal(
            "That link starts with http://, so students’ work would not be private on its way."
            " Use one that starts with https://."
        )
    address = link[len(_SCHEME) :] if link.lower().startswith(_SCHEME) else link
    setting = quote(address, safe=punctuation, errors="replace")
    site_of(setting)
    return setting


def site_of(setting: str) -> str:
    """The name of the site that a browser will open."""
    if len(setting) > MAX_SETTING_CHARACTERS:
        raise Refusal(
            f"That link is over {MAX_SETTING_CHARACTERS:,} characters. Pre-fill only the box for"
            " the code."
        )
    found = _ADDRESS.fullmatch(setting)
    if not found or _PLACEHOLDER.search(found["site"]):
        raise Refusal(
            "That is not a form’s link. It should start with https:// and the name of a site in"
            " plain letters, such as https://docs.google.com/."
        )
    if _EDIT_LINK.match(setting):
        raise Refusal(f"That link is for editing your form, so students cannot use it. {_HOW}")
    if not (count := len(_PLACEHOLDER.findall(setting))):
        if _SHORT_LINK.match(setting):
            raise Refusal(f"That is a short link, which cannot carry a student’s code. {_HOW}")
        raise Refusal(f"That link does not have the word {PLACEHOLDER} in it. {_HOW}")
    if count > 1:
        raise Refusal(
            f"That link has {PLACEHOLDER} in it {count} times. Type it only in the box for the"
            " code, and get the link again."
        )
    return found["site"].lower()


def filled(setting: str, code: str) -> str:
    """The address that opens the form with `code` in its box."""
    site_of(setting)
    address = _SCHEME + _PLACEHOLDER.sub(quote(code, safe=""), setting)
    if len(address) > MAX_ADDRESS_CHARACTERS:
        raise Refusal("This code is too long for a link. Copy it, and paste it into the form.")
    return address
