"""Who can reach this dashboard, and what they may do."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from core.errors import TouchlineError


class SignIn(msgspec.Struct, frozen=True):
    """`auth` is Streamlit's OIDC table. `allowed` holds addresses, and domains as "@club.org"."""

    allowed: list[str]
    auth: dict[str, Any]

    def admits(self, claims: dict[str, Any]) -> bool:
        """Whether this signed-in account is the club's. Anyone can have one with Google."""
        address = str(claims.get("email", "")).lower()
        verified = claims.get("email_verified", True) in (True, "true")
        names = {address, f"@{address.rpartition('@')[2]}"}
        return verified and "@" in address and bool(names & {a.lower() for a in self.allowed})


@dataclass(frozen=True)
class Access:
    """`share` is this machine's name on the club's network. Without it, nobody else gets in."""

    share: str | None = None
    read_only: bool = False
    sign_in: SignIn | None = None

    def __post_init__(self) -> None:
        if self.share is not None and not (self.read_only or self.sign_in):
            raise TouchlineError("--share needs either --sign-in FILE or --read-only")
        if self.share is not None and (not self.share or set(self.share) & set("*/:")):
            raise TouchlineError(f"--share takes a bare host name or address, not {self.share!r}")


def read_sign_in(path: Path) -> SignIn:
    try:
        sign_in = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), SignIn)
    except OSError as error:
        raise TouchlineError(f"{path}: {error.strerror}") from error
    except ValueError as error:
        raise TouchlineError(f"{path}: {error}") from error
    needed = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")
    if missing := [name for name in needed if not sign_in.auth.get(name)]:
        raise TouchlineError(f"{path}: [auth] lacks {', '.join(missing)}")
    return sign_in


# The server sets this once, before any page runs.
current = Access()
