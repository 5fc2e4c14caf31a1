"""Keeps other sites away from the dashboard, and the dashboard away from other sites."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Streamlit and Plotly need inline code. Nothing may come from, or go to, another host.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"


@dataclass
class SameSiteOnly:
    """Refuses a request that another site's page makes.

    Streamlit's own check lets in any port of this machine, and goes online to learn our address.
    """

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
            await send(message)

        headers = Headers(raw=scope.get("headers", []))
        if "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host"):
            await PlainTextResponse("Foreign origin", 403)(scope, receive, send)
        else:
            await self.app(scope, receive, send_with_policy)
