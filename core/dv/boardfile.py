"""Boards to and from JSON, as people type it."""

import difflib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from core import limits
from core.dv.board import MAX_ACTIONS, Action, Board, Player
from core.errors import BoardError
from core.jsonfile import as_text

FIELDS = {field for struct in (Board, Player, Action) for field in struct.__struct_fields__}
WORD_FIELDS = {"type", "side", "height", "restart", "touch"}
CONTENT = re.compile(r"\S")


def read_boards(path: str | Path) -> list[Board]:
    """The boards in a file: one, one per line, or a list of them."""
    try:
        with Path(path).open("rb") as file:
            return parse_boards(file.read(limits.BOARD_FILE_BYTES + 1), str(path))
    except OSError as error:
        raise BoardError(f"{path}: {error.strerror}") from error


def parse_boards(content: bytes, source: str) -> list[Board]:
    """The boards in a file's content. `source` names the file in messages."""
    if len(content) > limits.BOARD_FILE_BYTES:
        raise BoardError(limits.too_large(source, limits.BOARD_FILE_BYTES))
    try:
        boards = [to_board(value, f"{source}, line {n}") for n, value in _values(as_text(content))]
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BoardError(f"{source}, {place}: not valid JSON ({error.msg})") from error
    except UnicodeDecodeError as error:
        raise BoardError(f"{source}: not Unicode text; save it as UTF-8") from error
    except RecursionError as error:
        raise BoardError(f"{source}: nested too deeply to be a board") from error
    except ValueError as error:
        raise BoardError(f"{source}: {error}") from error
    if not boards:
        raise BoardError(f"{source}: holds no board")
    return boards


def to_board(value: object, source: str = "board") -> Board:
    """A checked board from parsed JSON, or from a `Board`."""
    try:
        return msgspec.convert(_tidy(msgspec.to_builtins(value)), Board, strict=False)
    except (ValueError, TypeError, RecursionError) as error:
        raise BoardError(f"{source}: {error}") from error


def board_json(board: Board) -> bytes:
    """On one line, so that files of boards can be joined."""
    return msgspec.json.format(msgspec.json.encode(board), indent=0) + b"\n"


def _values(text: str) -> Iterator[tuple[int, Any]]:
    decoder, position, line = json.JSONDecoder(), 0, 1
    while found := CONTENT.search(text, position):
        line += text.count("\n", position, found.start())
        value, position = decoder.raw_decode(text, found.start())
        yield from ((line, each) for each in (value if isinstance(value, list) else [value]))
        line += text.count("\n", found.start(), position)


def _tidy(value: Any) -> Any:
    """Forgive letter case, spaces and hyphens in keys and words, and treat null as absent."""
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        # One more than the longest list that is allowed is enough to have it refused.
        return [_tidy(item) for item in value[: MAX_ACTIONS + 1]]
    if not isinstance(value, dict):
        return value
    tidy = {}
    for typed, item in value.items():
        key = typed if typed in FIELDS else _field(str(typed))
        if item is not None:
            tidy[key] = _word(item) if key in WORD_FIELDS and isinstance(item, str) else _tidy(item)
    return tidy


def _field(typed: str) -> str:
    key = _word(re.sub("(?<=[a-z])(?=[A-Z])", "_", typed))
    # Users may add notes of their own, but a misspelt field must not pass as one.
    if key not in FIELDS and (meant := difflib.get_close_matches(key, FIELDS, n=1, cutoff=0.8)):
        raise ValueError(f"unknown field `{typed}`; did you mean `{meant[0]}`?")
    return key


def _word(typed: str) -> str:
    return typed.strip().lower().replace(" ", "_").replace("-", "_")
