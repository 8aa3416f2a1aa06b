import pytest
from django.core.exceptions import ValidationError
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from heroes_lib.numbers import format_number, format_share, parse_whole_number

SEPARATORS = ["", " ", ",", ".", "\u00a0", "\u202f", "'", "_"]


@settings(derandomize=True)
@given(st.integers(-(10**12), 10**12), st.sampled_from(SEPARATORS))
def test_any_grouping_of_thousands_reads_back(number, separator):
    assert parse_whole_number(f"{number:,}".replace(",", separator)) == number


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_number_copied_from_a_page_reads_back(language):
    with translation.override(language):
        assert parse_whole_number(format_number(-1234567)) == -1234567


@pytest.mark.parametrize(
    ("typed", "number"), [("５", 5), ("007", 7), ("5.0", 5), ("1.000,00", 1000)]
)
def test_other_ways_to_write_a_whole_number(typed, number):
    assert parse_whole_number(typed) == number


@pytest.mark.parametrize(
    "typed",
    [
        *("0.500", "1,00,000", "1 00", "1.000.5", "1,000.5", ".5", "1234.000", "10,0000"),
        *("1e3", "10²", "½", "-"),
    ],
)
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(ValidationError):
        parse_whole_number(typed)


def test_only_certainty_is_shown_as_none_or_all():
    assert [format_share(share) for share in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]
