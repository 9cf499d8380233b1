"""Codes that people copy and type: a series of choices, packed into one number in base 32.

A code is a tag, the choices, and four check digits. Codes are kept for years, so nothing here may
change what an existing one means.
"""

import re
from collections.abc import Sequence
from typing import TypeVar

from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import PatchworkError

Option = TypeVar("Option")

MAX_CODE_LENGTH = 4000

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no I, L, O or U
_BASE = len(_DIGITS)
_LOOKALIKES = str.maketrans("OIL", "011")
_VALUES = {
    typed: _DIGITS.index(sign.translate(_LOOKALIKES))
    for sign in _DIGITS + "OIL"
    for typed in (sign, sign.lower())
}
_SPACING = re.compile(r"[\s\-\u00ad\u200b-\u200f\u2010-\u2015\u2060\u2212\ufeff]+")
_WRAPPING = "\"'“”‘’«».,;"
# As in an IBAN, a whole code leaves 1 when divided by a prime. That catches every wrong digit and
# every swap of two, and all but one in a million of other slips.
_CHECK_DIGITS = 4
_PRIME = 1_048_573

_SEED_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_PLAIN_LENGTHS = range(32)
_BYTES = range(256)


class CodeError(PatchworkError):
    """A code that cannot be used. `reason` says why, for a teacher."""

    def __init__(self, flaw: str) -> None:
        self.reason = Phrase(f"pages_codes.{flaw}")
        super().__init__(self.reason.say("en"))


class Writer:
    """Packs choices into one number: each is a digit whose base is its number of options."""

    def __init__(self) -> None:
        self._number, self._scale = 0, 1

    def put(self, choice: Option, options: Sequence[Option]) -> None:
        self._number += options.index(choice) * self._scale
        self._scale *= len(options)

    def put_flag(self, flag: bool) -> bool:
        self.put(flag, (False, True))
        return flag

    def put_text(self, text: str) -> None:
        if self.put_flag(len(text) in _PLAIN_LENGTHS and set(text) <= set(_SEED_LETTERS)):
            self.put(len(text), _PLAIN_LENGTHS)
            for letter in text:
                self.put(letter, _SEED_LETTERS)
        else:
            self.put(len(text.encode()), _BYTES)
            for byte in text.encode():
                self.put(byte, _BYTES)

    def code(self, tag: str) -> str:
        body = tag + _spell(self._number)
        check = (1 - _value(body) * _BASE**_CHECK_DIGITS) % _PRIME
        return body + _spell(check).rjust(_CHECK_DIGITS, "0")


class Reader:
    """Takes the choices back out, in the order in which they were put. Raises `CodeError`."""

    def __init__(self, text: str, tags: tuple[str, ...], kind: str) -> None:
        """The code must start with one of `tags`. `kind` picks the wording of the errors.

        A tag's last character is its version, so an unknown one means a later release.
        """
        self._kind = kind
        code = tidy(text)
        self.tag = code[: len(tags[0])]
        if not code.startswith(tags[0][:-1]) or len(code) > MAX_CODE_LENGTH:
            raise self.error("foreign")
        if not set(code) <= set(_DIGITS) or _value(code) % _PRIME != 1:
            raise self.error("mistyped")
        if self.tag not in tags:
            raise self.error("newer")
        self._number = _value(code[len(self.tag) : -_CHECK_DIGITS])

    def take(self, options: Sequence[Option]) -> Option:
        if not options:
            raise self.error("mistyped")
        self._number, index = divmod(self._number, len(options))
        return options[index]

    def take_flag(self) -> bool:
        return self.take((False, True))

    def take_text(self) -> str:
        if self.take_flag():
            return "".join(self.take(_SEED_LETTERS) for _ in range(self.take(_PLAIN_LENGTHS)))
        try:
            return bytes(self.take(_BYTES) for _ in range(self.take(_BYTES))).decode()
        except UnicodeDecodeError:
            raise self.error("mistyped") from None

    def finish(self) -> None:
        if self._number:
            raise self.error("mistyped")

    def error(self, flaw: str) -> CodeError:
        return CodeError(f"{self._kind}.{flaw}")


def tidy(text: str) -> str:
    """Undoes what copying does to a code: case, spaces, dashes, quotes and look-alike letters."""
    return _SPACING.sub("", text).strip(_WRAPPING).upper().translate(_LOOKALIKES)


def checked_length(text: str) -> int:
    """The length of the code that starts the text, found by its check digits. 0 if none does."""
    length = remainder = 0
    for end, sign in enumerate(text[:MAX_CODE_LENGTH], 1):
        if (digit := _VALUES.get(sign)) is not None:
            remainder = (remainder * _BASE + digit) % _PRIME
            if remainder == 1 and not text[end : end + 1].isalnum():
                length = end
        elif not _SPACING.match(sign):
            break
    return length


def _spell(number: int) -> str:
    digits = ""
    while number:
        number, digit = divmod(number, _BASE)
        digits = _DIGITS[digit] + digits
    return digits


def _value(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * _BASE + _DIGITS.index(digit)
    return number
