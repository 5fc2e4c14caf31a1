"""The club's own CSV of ages, market values and contract ends."""

import csv
import io
import re
from datetime import date, timedelta

import msgspec
from bs4.dammit import UnicodeDammit

from core import limits
from core.errors import DataError
from core.names import folded

FACTS = ("age", "market_value", "contract_end")
HEADERS = {
    "player": r"player|name|(player|full) name",
    "team": r"team|club",
    "age": r"age",
    "market_value": r"(market )?value( in)?( (?P<unit>m|millions?|k))?( (eur|gbp|usd|euros))?"
    r"( (?P<last>m|millions?|k))?",
    "contract_end": r"contract( (ends?|until|expiry|expires)( date)?)?",
}
UNITS = {"": 1, "k": 1e3, "m": 1e6, "million": 1e6, "millions": 1e6, "bn": 1e9}
BLANK = {"", "-", "n/a", "#n/a", "na", "nan", "null", "?"}
EXCEL_DAY_ZERO = date(1899, 12, 30)


class ClubRow(msgspec.Struct, frozen=True):
    """`contract_end` is a year."""

    player: str
    team: str = ""
    age: float | None = None
    market_value: float | None = None
    contract_end: float | None = None


def parse_club_file(content: bytes, source: str) -> list[ClubRow]:
    """Read a CSV with a player column and any of the others, below whatever title it has."""
    if len(content) > limits.CSV_BYTES:
        raise DataError(limits.too_large(source, limits.CSV_BYTES))
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    try:
        header, lines = _table(text, source)
    except csv.Error as error:
        raise DataError(f"{source}: not a CSV file ({error})") from error
    rows = []
    for line, cells in lines:
        if any(cells[len(header) :]):
            raise DataError(f"{source}, line {line}: has more cells than the header")
        typed = {
            field: (cell, unit) for (field, unit), cell in zip(header, cells, strict=False) if field
        }
        if typed.get("player", ("",))[0]:
            try:
                facts = {f: _fact(f, *typed[f]) for f in FACTS if f in typed}
            except ValueError as error:
                raise DataError(f"{source}, line {line}: {error}") from error
            rows.append(ClubRow(typed["player"][0], typed.get("team", ("",))[0], **facts))
    if not rows:
        raise DataError(f"{source}: has no players below its header")
    return rows


def _table(text: str, source: str) -> tuple[list[tuple[str, str]], list[tuple[int, list[str]]]]:
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        lines = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
        for number, (_, cells) in enumerate(lines[:50]):
            header = [_field(cell) for cell in cells]
            fields = [field for field, _ in header if field]
            if "player" in fields and set(fields) & set(FACTS):
                if len(set(fields)) < len(fields):
                    raise DataError(
                        f"{source}: two columns mean the same, among {', '.join(cells)}"
                    )
                return header, [line for line in lines[number + 1 :] if line[1] != cells]
    raise DataError(f"{source}: needs a header with player, and age, market value or contract end")


def _field(cell: str) -> tuple[str, str]:
    """The field that a header names, and the unit that it gives."""
    for field, pattern in HEADERS.items():
        if found := re.fullmatch(pattern, folded(cell)):
            return field, next(filter(None, found.groupdict().values()), "")
    return "", ""


def _fact(field: str, cell: str, unit: str) -> float | None:
    if cell.lower() in BLANK:
        return None
    return _year(cell) if field == "contract_end" else _number(cell, unit)


def _year(cell: str) -> int:
    """Only the year is used, so it does not matter whether the day or the month comes first."""
    if re.fullmatch(r"[456]\d{4}", cell):
        return (EXCEL_DAY_ZERO + timedelta(int(cell))).year
    if found := re.search(r"(?<!\d)20\d\d(?=\D|\d{4}$|$)", cell):
        return int(found[0])
    raise ValueError(f"{cell!r} is not a date with a four-digit year")


def _number(cell: str, unit: str) -> float:
    found = re.fullmatch(
        r"(\d[\d.,]*(?:e\+?\d\d?)?)(k|m|millions?|bn)?",
        re.sub(r"[\s'€£$]|eur|gbp|usd", "", cell.lower()),
    )
    if not found:
        raise ValueError(f"{cell!r} is not a number")
    digits, scale = found[1], UNITS[found[2] or unit]
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) and (scale > 1 or not digits.endswith("000")):
        raise ValueError(
            f"{cell!r} could have decimals or thousands; write it without the separator"
        )
    grouped = re.fullmatch(r"([1-9]\d{0,2}(?:([.,])\d{3})(?:\2\d{3})*)([.,]\d{1,2})?", digits)
    if grouped:
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    try:
        return float(digits.replace(",", ".")) * scale
    except ValueError:
        raise ValueError(f"{cell!r} is not a number") from None
