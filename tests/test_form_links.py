"""The link to a teacher's form, as the teacher pastes it and as it reaches a student."""

from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fishlab.learning.turn_in import PLACEHOLDER, filled, form_setting, site_of
from fishlab.refusal import Refusal

GOOGLE = "https://docs.google.com/forms/d/e/1FAIpQLSe-x_9/viewform?usp=pp_url&entry.12="
MICROSOFT = "https://forms.office.com/Pages/ResponsePage.aspx?id=v4j5-cv_G.u&r0a1b="


@pytest.mark.parametrize("word", [PLACEHOLDER, PLACEHOLDER.lower(), PLACEHOLDER.title()])
@pytest.mark.parametrize(
    ("start", "site"),
    [
        (GOOGLE, "docs.google.com"),
        (MICROSOFT, "forms.office.com"),
        ("https://Forms.School.example:8443/f#code=", "forms.school.example"),
    ],
)
def test_the_code_takes_the_place_of_the_word(start, site, word):
    setting = form_setting(f"  {start}{word}&period=3\n")
    assert site_of(setting) == site
    assert filled(setting, "FISH5abcFIN") == f"{start}FISH5abcFIN&period=3"
    assert form_setting(setting) == setting


def test_an_empty_field_means_no_form():
    assert form_setting(" \n") == ""


def test_another_prefilled_answer_may_be_in_any_language():
    address = filled(form_setting(f"{GOOGLE}{PLACEHOLDER}&entry.3=Biología"), "FISH")
    assert parse_qs(urlsplit(address).query)["entry.3"] == ["Biología"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("https://docs.google.com/forms/d/1abc/edit", "for editing"),
        ("https://docs.google.com/forms/u/1/d/1abc/prefill", "for editing"),
        ("https://forms.office.com/Pages/DesignPageV2.aspx?id=abc", "for editing"),
        ("https://forms.gle/abc123", "short link"),
        ("https://forms.office.com/r/abc123", "short link"),
        (GOOGLE.replace("https", "http") + PLACEHOLDER, "starts with http://"),
        (GOOGLE + "code", "does not have the word"),
        (GOOGLE + "fiſhcode", "does not have the word"),
        (f"{GOOGLE}{PLACEHOLDER}&entry.3={PLACEHOLDER}", "2 times"),
        (f"{GOOGLE}{PLACEHOLDER}&entry.3={'a' * 1000}", "over 1,000"),
        (f"My form: {GOOGLE}{PLACEHOLDER}", "only the form’s link"),
    ],
)
def test_a_refusal_names_its_cause(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        form_setting(pasted)


@pytest.mark.parametrize(
    "start",
    [
        "javascript:alert(1)//",
        "docs.google.com@other.example/",
        "docs.google.com:80@other.example/",
        "other.example\\@docs.google.com/",
        "other.example\\.docs.google.com/",
        "docs.google.com\t.other.example/",
        "docs.google.com%2eother.example/",
        "docs.g\u043e\u043egle.com/",
        "docs.google.com\u3002other.example/",
        "\u212aelp.example/",
        "/other.example/",
        "0x7f.0x1/",
        "[::1]/",
        "localhost/",
        "docs.google.com",
        "docs.google.com.",
    ],
)
def test_a_site_that_a_browser_might_read_differently_is_refused(start):
    for read in (site_of, form_setting, lambda setting: filled(setting, "FISH")):
        with pytest.raises(Refusal):
            read(start + PLACEHOLDER)


def test_an_address_that_is_too_long_for_a_form_is_refused():
    with pytest.raises(Refusal, match="Copy it"):
        filled(form_setting(GOOGLE + PLACEHOLDER), "a" * 8000)


PIECES = st.sampled_from([*"/\\@:?#.%\t\n\u3002é", "a.example", "b.test", "80", "https://"])
JUMBLE = st.lists(PIECES, max_size=4).map("".join)


@settings(max_examples=200)
@given(st.just("") | JUMBLE, JUMBLE, JUMBLE, st.text(max_size=20))
def test_whatever_is_accepted_opens_the_site_that_is_named(before, between, after, code):
    try:
        setting = form_setting(f"{before}a.example{between}{PLACEHOLDER}{after}")
    except Refusal:
        return
    # A browser reads a backslash as a slash, which Python does not.
    for address in (filled(setting, code), filled(setting, code).replace("\\", "/")):
        parts = urlsplit(address)
        assert (parts.scheme, parts.hostname, parts.username) == ("https", site_of(setting), None)
        assert address.isascii()
