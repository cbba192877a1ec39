"""Sums of play money, as people type them and spreadsheets save them."""

import re
import unicodedata
from decimal import Decimal
from typing import ClassVar, Self

from companion.errors import N_, Invalid, Message
from companion.validation import figure

MAX_AMOUNT = 100_000_000
# Of a horse. Bids rise by as much, so a smaller number has lost its noughts.
LEAST_PRICE = 100

_CURRENCY = re.compile(r"^(kr\.?|dkk|sek|zł|\$|€)\s*|\s*(kr\.?|dkk|sek|zł|\$|€)$", re.IGNORECASE)
# Money here is whole, so three digits after a mark are thousands and never decimals.
_AMOUNT = re.compile(r"([+-]?)\s*([0-9]+|[1-9][0-9]{0,2}([., '])[0-9]{3}(?:\3[0-9]{3})*)(?:[.,:] ?-|[.,]00?)?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9]([.,][0-9]+)?E\+?0?[0-9]", re.IGNORECASE)


class Amount(int):
    """`35000`, `35.000,-` and `35 000` are the same."""

    least: ClassVar[int] = -MAX_AMOUNT

    @classmethod
    def wanted(cls) -> Message:
        limits = {"least": figure(cls.least), "most": figure(MAX_AMOUNT)}
        return Message(N_("Enter a whole amount from {least} to {most}, such as 35000 or 35 000."), limits)

    @classmethod
    def from_plain(cls, value: object) -> Self:
        number = _parse(str(value)) if isinstance(value, str | Decimal) else value
        if (
            isinstance(number, bool)
            or not isinstance(number, int | float | Decimal)
            or not cls.least <= number <= MAX_AMOUNT
            or number != int(number)
        ):
            raise Invalid("{wanted}", wanted=cls.wanted())
        return cls(int(number))


class Price(Amount):
    least = 0


def plain_text(text: str) -> str:
    """Without the dashes, apostrophes and spaces that editors put in place of the ordinary ones."""
    return unicodedata.normalize("NFKC", text).translate({0x2212: "-", 0x2013: "-", 0x2014: "-", 0x2019: "'"}).strip()


def _parse(typed: str) -> int | Decimal | None:
    if len(typed) > 40:
        return None
    text = _CURRENCY.sub("", plain_text(typed).lstrip("'"))
    if _SCIENTIFIC.fullmatch(text):
        return Decimal(text.replace(",", "."))
    match = _AMOUNT.fullmatch(text)
    return int(match[1] + re.sub(r"\D", "", match[2])) if match else None
