"""Downloading one file: with retries, from where it was cut off, and never kept unless sound."""

import time
from collections.abc import Callable
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from core import limits
from core.errors import DataError, DownloadError

ATTEMPTS = 5
# Seconds: the first pause, which then doubles, and the longest silence.
PAUSE, TIMEOUT = 0.5, 30
CHUNK = 2**16


def connect() -> requests.Session:
    busy = (429, 500, 502, 503, 504)
    retry = Retry(
        ATTEMPTS,
        backoff_factor=PAUSE,
        status_forcelist=busy,
        raise_on_status=False,
        retry_after_max=300,
    )
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


def download(
    session: requests.Session, url: str, path: Path, check: Callable[[Path], object]
) -> None:
    """Save `url` at `path`, if `check` raises no `DataError` for it.

    Raises
    ------
    DataError
        The publisher lacks the file, or has a damaged one.
    DownloadError
        A later run may do better, and will go on from what has arrived.
    """
    partial = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        resumed = _receive(session, url, partial)
        try:
            check(partial)
        except DataError as error:
            partial.unlink()
            if resumed:
                # The file may have changed between its two halves.
                return download(session, url, path, check)
            raise DataError(str(error).replace(str(partial), url)) from error
        partial.replace(path)
    except requests.RequestException as error:
        raise DownloadError(f"{url}: {_cause(error)}. Try again later: it will resume") from error
    except OSError as error:
        raise DownloadError(f"{path}: {error.strerror}") from error


def _receive(session: requests.Session, url: str, partial: Path) -> bool:
    """Complete the partial file. Returns whether it was put together from several answers."""
    failures = 0
    while True:
        have = partial.stat().st_size if partial.exists() else 0
        # We hold decoded bytes, so the rest must not come compressed.
        rest = {"Range": f"bytes={have}-", "Accept-Encoding": "identity"} if have else {}
        with session.get(url, headers=rest, stream=True, timeout=TIMEOUT) as response:
            if response.status_code == 416 and have:
                return True
            if response.status_code == 404:
                raise DataError(f"{url}: the publisher has no such file (404)")
            response.raise_for_status()
            resumed = response.status_code == 206 and have > 0
            try:
                _save(response, partial, "ab" if resumed else "wb")
            except requests.RequestException:
                failures += not (resumed and partial.stat().st_size > have)
                if failures == ATTEMPTS:
                    raise
                time.sleep(PAUSE * failures)
            else:
                return resumed


def _save(response: requests.Response, partial: Path, mode: str) -> None:
    with partial.open(mode) as file:
        for chunk in response.iter_content(CHUNK):
            file.write(chunk)
            if file.tell() > limits.PROVIDER_FILE_BYTES:
                partial.unlink()
                raise DataError(limits.too_large(response.url, limits.PROVIDER_FILE_BYTES))


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"the server answers {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the connection keeps being cut"
    return "it cannot be reached from this machine"
