import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dv.board import Board
from core.dv.boardfile import board_json, parse_boards, to_board
from core.errors import BoardError
from tests.support import BOARD

LINE = json.dumps(BOARD)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(BOARD, indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
        LINE.encode("utf-16"),
        f"\n\n{LINE}\n\n".encode(),
        f"[{LINE}]".encode(),
        LINE.replace('"ball"', '"Ball"').replace('"pass"', '"Pass "').encode(),
        json.dumps(BOARD | {"note": "for Saturday", "fold": None}).encode(),
    ],
)
def test_boards_as_people_save_them(content):
    assert parse_boards(content, "b.json") == [to_board(BOARD)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ball": [120, 40]}, "off the pitch"),
        ({"ball": [float("nan"), 40]}, "off the pitch"),
        ({"ball": None}, "missing required field `ball`"),
        ({"actions": [{"type": "pass"}]}, "a pass needs `to`"),
        ({"actions": [{"type": "cross", "to": [1, 1]}]}, "'cross'"),
        ({"players": [{"at": [1, 1], "side": "own", "keper": True}]}, "did you mean `keeper`"),
        ({"players": [{"at": [1, 1], "side": "own"}] * 17}, "more than 16 players"),
        ({"visible_area": [[0, 0], [1, 1]]}, "visible_area"),
        ({"restart": "corner"}, "a corner is not taken from"),
    ],
)
def test_an_invalid_board_names_its_line_and_cause(change, cause):
    with pytest.raises(BoardError, match=rf"b\.json, line 3: .*{cause}"):
        parse_boards(f"{LINE}\n\n{json.dumps(BOARD | change)}".encode(), "b.json")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no board"),
        (LINE[:-9].encode(), "not valid JSON"),
        (b"[" * 10**6, "nested"),
        (b"\xe9\xe9\xe9", "Unicode"),
    ],
    ids=["empty", "cut", "nested", "latin"],
)
def test_what_is_not_a_board(content, cause):
    with pytest.raises(BoardError, match=cause):
        parse_boards(content, "b.json")


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["at", "to", "type", "side"]), inner)
    ),
    max_leaves=8,
)


@given(st.sampled_from(Board.__struct_fields__), JSON)
def test_any_field_gives_a_board_or_a_message(field, value):
    try:
        (board,) = parse_boards(json.dumps(BOARD | {field: value}).encode(), "b.json")
    except BoardError:
        return
    assert parse_boards(board_json(board), "again") == [board]
