"""The board's requests. They bypass Streamlit's rerun, which takes far longer than a valuation."""

from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

if TYPE_CHECKING:
    from dashboard.board.desk import Desk

PATH = "/api/board/{opening}"
MAX_BYTES = 100_000
# A desk's `opening` cannot be guessed and only its own tab is told it, so it serves as the key.
desks: WeakValueDictionary[str, Desk] = WeakValueDictionary()


async def _answer(request: Request) -> Response:
    if (desk := desks.get(request.path_params["opening"])) is None:
        return Response(status_code=404)
    reply = await run_in_threadpool(desk.answer, await request.body())
    return Response(msgspec.json.encode(reply), media_type="application/json")


ROUTE = Route(PATH, _answer, methods=["POST"], max_body_size=MAX_BYTES)
