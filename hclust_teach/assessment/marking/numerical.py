"""The answer to a lesson's exercise, where it is a number."""

from contextlib import suppress

from hclust_teach.assessment.marking.verdicts import Verdict, parsed
from hclust_teach.inputs.tables.numerals import readings

DECIMALS = 2


def check_number(typed: str, right: str) -> Verdict:
    """Marks a typed number against the right one.

    It must agree to two decimals, or to about two digits if it is small. A whole number must be
    exact.
    """
    truth, values, unit = float(right), [*readings(typed.strip()).values()], 0.0
    with suppress(ValueError):
        value, _, unit = parsed(typed)
        values.append(value)
    if not values:
        return Verdict(False, None, "Type a number, such as 0.25 or 1/4.")
    error = min(abs(value - truth) for value in values)
    allowed = 0 if truth.is_integer() else min(0.501 * 10**-DECIMALS, abs(truth) / 20)
    if error <= allowed:
        return Verdict(True, None, "Right.")
    if allowed and error <= unit / 2:
        return Verdict(False, "rounding", "Close. Give more decimals.")
    return Verdict(False, None, "Not yet.")
