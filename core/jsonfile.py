"""Typed JSON from files that may have been saved on any system."""

import json
from pathlib import Path

import msgspec

from core import limits
from core.errors import DataError


def as_text(content: bytes) -> str:
    """Decode JSON's bytes, with or without a byte-order mark."""
    return content.decode(json.detect_encoding(content))


def read_json[T](path: Path, shape: type[T], limit: int = limits.PROVIDER_FILE_BYTES) -> T:
    """Read a provider's file as `shape`, or raise a `DataError` that names it and the cause."""
    try:
        if path.stat().st_size > limit:
            raise DataError(limits.too_large(path, limit))
        if not path.is_file():
            raise DataError(f"{path}: not a file")
        content = path.read_bytes()
        # msgspec reads UTF-8 itself, in half the time that it takes by way of text.
        plain = json.detect_encoding(content) == "utf-8"
        return msgspec.json.decode(content if plain else as_text(content), type=shape)
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise DataError(f"{path}: damaged, it is not text") from error
    except msgspec.ValidationError as error:
        raise DataError(f"{path}: not in the provider's format ({error})") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise DataError(f"{path}: damaged, {_damage(content, error)}") from error


def _damage(content: bytes, error: Exception) -> str:
    text = content.decode(json.detect_encoding(content), "replace")
    if text.lstrip().startswith("<"):
        return "it holds a web page instead of JSON"
    if "\0" in text:
        return "it holds NUL bytes, as an interrupted download leaves"
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    if "truncated" in str(error):
        return "it is cut short"
    return f"it is not valid JSON ({error})"
