import pytest

from campaigns.roster import parse_stat


@pytest.mark.parametrize(
    ("text", "stat"),
    [
        *[("0", 0), (" 9 ", 9), ("100", 100), ("09", 9), ("9.0", 9), ("9,00", 9), ("9 (+1)", 9)],
        *[("9E+00", 9), ("1.10E+01", 11), ("777000", 7)],
        *[("A", 10), ("a", 10), ("H", 17), ("J", 18), ("Z", 33)],
        *[("787A76", 7), ("98b7a6", 11), ("[98B7A6]", 11), ("UPP: 77C777-D", 12)],
        *[("AAAAAA", 10), ("789976", 9), ("789976.0", 9), ("785E76", 5)],
    ],
)
def test_a_stat_is_a_number_a_digit_or_a_upp(text, stat):
    assert parse_stat(text) == stat


@pytest.mark.parametrize(
    "text", ["", "101", "-1", "9.5", "I", "O", "ß", "TRADER", "Cr1000", "100000", "787A7", "45/50"]
)
def test_anything_else_is_refused_with_what_to_write(text):
    with pytest.raises(ValueError, match="Write a whole number from 0 to 100"):
        parse_stat(text)


@pytest.mark.parametrize("text", ["7.87E+78", "7,87E+78", "78976", "7877000000", "787,976"])
def test_a_upp_that_a_spreadsheet_changed_is_not_guessed(text):
    with pytest.raises(ValueError, match="format the column as text"):
        parse_stat(text)
