"""Reading TOML that a person may have written."""

import json
import re
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import tomli

from content.convert import ConversionError, dotted, plain_codec

T = TypeVar("T")

LARGEST_FILE = 1 << 20

# What editors and web pages slip into a line, and the eye does not catch.
_HINTS = {
    r"[“”‘’]": 'Use straight quotes ("), not curly ones',
    r"[^\S \t\r]|[\u200b\ufeff]": "This line has a no-break or invisible space; retype it",
    r"\r(?!$)": "Save the file with LF or CRLF line endings",
    r"^```": "Remove the ``` lines",
    r"^\{\\rtf": "Save the file as plain text, not rich text",
    r"= *(True|False|TRUE|FALSE)\b": "Write true and false in small letters",
    r"^[\w. \t]+= *(?!true|false)[^\W\d]": "Put text in quotes",
    r"^\s*\w+ *: ": "Write key = value, with no colon",
}


class BadFileError(Exception):
    """Something on disk cannot be used. Each line of the message names a file and a cause."""

    private_folder: ClassVar[str] = ""
    """It is left out of every message. A server's players must not learn where it keeps things."""

    def __str__(self) -> str:
        return as_told(super().__str__())


def as_told(words: str | Path) -> str:
    """A message or a path, as a `BadFileError` gives it."""
    return str(words).replace(BadFileError.private_folder, "")


class BadSyntaxError(BadFileError):
    def __init__(self, path: Path, error: tomli.TOMLDecodeError, hint: str) -> None:
        self.offset = error.pos
        self.fault = f"not valid TOML: {error.msg}{hint}"
        super().__init__(f"{path}:{error.lineno}: {self.fault}")


def read_toml(path: Path, limit: int = LARGEST_FILE) -> dict[str, Any]:
    return parse_toml(decode(read_bytes(path, limit), path), path)


def read_as(kind: type[T], path: Path, limit: int = LARGEST_FILE) -> T:
    """A file that holds one value of an attrs class."""
    try:
        return plain_codec().read(read_toml(path, limit), kind)
    except ConversionError as error:
        lines = (f"{path}: {dotted(each.path)}: {each.message}" for each in error.problems)
        raise BadFileError("\n".join(lines)) from None


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if not path.is_file() and path.exists():
            raise BadFileError(f"{path}: this is not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadFileError(f"{path}: {reason(error)}") from None
    return limited(data, path, limit)


def limited(data: bytes, path: Path, limit: int) -> bytes:
    if len(data) > limit:
        raise BadFileError(f"{path}: this is larger than the limit of {limit >> 20} MB")
    return data


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def first_fault(error: BadFileError, path: Path) -> str:
    """The first fault in short, for a notice that has room for neither the folder nor a list."""
    return str(error).partition("\n")[0].replace(as_told(path), path.name)


def decode(data: bytes, path: Path) -> str:
    """Text as UTF-8, or as the UTF-16 that Notepad calls Unicode."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadFileError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8") from None


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        line = "".join(text.split("\n")[error.lineno - 1 : error.lineno])
        hint = next((f". {hint}" for sign, hint in _HINTS.items() if re.search(sign, line)), "")
        raise BadSyntaxError(path, error, hint) from None
    except (RecursionError, ValueError):
        raise BadFileError(f"{path}: a value is too long or nested too deeply") from None
