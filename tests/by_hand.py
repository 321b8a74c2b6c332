"""A student with a calculator: exact decimal arithmetic, and halves rounded upward."""

import re
from decimal import ROUND_HALF_UP, Decimal, localcontext

NUMBER = r"\d+(?:\.\d+)?(?:e[-+]\d+)?"


def calculate(written):
    """The value of a written sum; None if it has words in it."""
    python = written.translate(str.maketrans({"×": "*", "−": "-", "²": "**2", "√": "sqrt"}))
    python = re.sub(r"\|([^|]+)\|", r"abs(\1)", python)
    if not re.fullmatch(r"(sqrt|abs|min|max|[-+*/(), .\de])+", python):
        return None
    with localcontext(prec=60):
        exact = re.sub(NUMBER, r"Decimal('\g<0>')", python)
        value = eval(exact, {"Decimal": Decimal, "sqrt": Decimal.sqrt})
    with localcontext(prec=50):  # So that 3 × (1 / 3) is 1.
        return +value


def rounded(value, like="0.01"):
    return value.quantize(Decimal(like), ROUND_HALF_UP)


def assert_adds_up(text):
    """Each sum in the text gives the result that is printed after it. Returns their count."""
    count = 0
    for clause in re.split(r"\n|, so |; ", text):
        *sides, result = clause.strip().removeprefix("Yours: ").split(" = ")
        for side in sides if re.fullmatch(f"-?{NUMBER}", result) else ():
            if (value := calculate(side)) is not None:
                assert rounded(value, result) == Decimal(result), clause
                count += 1
    return count
