"""A pack as it lies on disk. Nobody vouches for it, so nothing outside its folder is read."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any
from unicodedata import normalize

from attrs import asdict, field, frozen

from content import archives, limits
from content.archives import MANIFEST as MANIFEST
from content.convert import ConversionError, plain_codec
from content.files import (
    LARGEST_FILE,
    BadFileError,
    BadSyntaxError,
    decode,
    limited,
    parse_toml,
    read_bytes,
    reason,
)
from content.litter import is_conflict_copy, is_litter
from content.reports import PackError, Reporter, Source, harmless
from engine.kernel.marks import Between, Id, Name, Prose

BUILT_IN = Path(__file__).parent / "builtin"

_MISNAMED = re.compile(r"(.*?)(\.toml\.(txt|rtf|docx?)|\.toml[ .]+|\.(tml|tom|tmol))", re.I)


@lru_cache(limits.MOST_FILES)
def is_built_in(path: Path) -> bool:
    """Remembered, since it is asked for every entry and `pathlib` is slow to answer."""
    return path.is_relative_to(BUILT_IN)


@frozen(kw_only=True)
class Manifest:
    """What a pack's `pack.toml` says."""

    id: Id
    """What other packs and commands call it."""
    name: Name
    """What players see."""
    version: Name
    """Any text, such as "1.0"."""
    rules: Id
    """The id of the rulebook that it is for."""
    text: Prose = ""
    """What it adds or changes."""
    requires: Annotated[tuple[Id, ...], Between(0, 32)] = ()
    """The ids of the packs that it builds on, which load before it."""
    renamed: Mapping[Id, Mapping[Id, Id]] = field(factory=dict, hash=False)
    """By kind, each old id with its new one. Campaigns and other packs follow the change."""


@frozen(kw_only=True)
class Pack(Manifest):
    digest: Annotated[str, Between(0, 64)] = ""
    """A hash of its files, worked out on loading."""


class Folder:
    """The files of one pack, read but not yet parsed. `reports` gathers what is wrong with them."""

    def __init__(self, path: Path) -> None:
        """`path` may be a zip, whose files are then named as if it were a folder."""
        zipped = path.is_file() and path.suffix.lower() == ".zip"
        if not (zipped or path.is_dir()):
            fault = "this is not a folder" if path.exists() else "no such folder"
            message = f"{path}: {fault}; a pack is a folder with a {MANIFEST}, or a zip of one"
            raise PackError([harmless(message)])
        self.path = path
        self.reports: list[str] = []
        self.texts: dict[Path, str] = {}
        self.unparsed: list[str] = []
        """The text of each file that is not valid TOML."""
        self.others: list[Path] = []
        """The files that are no part of the pack."""
        self._files: dict[Path, bytes] = {}
        self._read(self._unzipped() if zipped else dict.fromkeys(self._listed()))
        named = (file for file in self._files if file.name.lower() == MANIFEST)
        self.manifest_file = next((file for file in named if file.parent == path), path / MANIFEST)

    def digest(self) -> str:
        hashed = sha256()
        for file, data in self._files.items():
            name = os.fsencode(self._name(file))
            hashed.update(b"%b\0%d\0%b" % (name, len(data), data))
        return hashed.hexdigest()[:16]

    def pack(self) -> Pack | None:
        file = self.manifest_file
        if file not in self._files:
            if not any(f"{os.sep}{MANIFEST}" in each.lower() for each in self.reports):
                inner = [each.parent for each in self._files if each.name.lower() == MANIFEST]
                hint = f"did you mean {inner[0]}?" if inner else "every pack needs one"
                self._refuse(file, f"no such file; {hint}")
            return None
        if (data := self._parse(file)) is None:
            return None
        try:
            return Pack(
                **asdict(plain_codec().read(data, Manifest), recurse=False), digest=self.digest()
            )
        except ConversionError as error:
            reporter = Reporter(self.texts)
            for each in error.problems:
                self.reports.append(reporter.report(Source(file, each.path), each.message))
            return None

    def tables(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        """Each file of content that can be parsed."""
        entries = 0
        for file in self._files:
            if file == self.manifest_file:
                continue
            if file.name.lower() == MANIFEST:
                self._refuse(file, f"a pack has one {MANIFEST}, and cannot hold another pack")
            elif (data := self._parse(file)) is not None:
                entries += sum(len(each) if isinstance(each, dict) else 1 for each in data.values())
                if entries > limits.MOST_ENTRIES:
                    self._refuse(file, f"a pack can have {limits.MOST_ENTRIES} entries at most")
                    return
                yield file, data

    def _name(self, file: Path) -> str:
        """A file's path inside the pack. `relative_to` would take longer than reading the file."""
        return "/".join(file.parts[len(self.path.parts) :])

    def _parse(self, file: Path) -> dict[str, Any] | None:
        try:
            text = decode(self._files[file], file).replace("\r\n", "\n")
            # Some systems save an accent apart from its letter.
            self.texts[file] = text = normalize("NFC", text)
            data = parse_toml(text, file)
        except BadSyntaxError as error:
            at = min(error.offset, len(text.rstrip("\n")))
            self.reports.append(Reporter(self.texts).excerpt(file, (at, at), error.fault))
        except BadFileError as error:
            self.reports.append(harmless(str(error)))
        else:
            if is_built_in(self.path) or not (excess := limits.excess(data)):
                return data
            source = Source(file, excess.path)
            self.reports.append(Reporter(self.texts).report(source, excess.message))
        self.unparsed.append(self.texts.get(file) or self._files[file].decode("latin-1"))
        return None

    def _unzipped(self) -> dict[Path, bytes]:
        try:
            files = archives.read(self.path).files
        except BadFileError as error:
            raise PackError([harmless(str(error))]) from None
        return {self.path.joinpath(*parts): data for parts, data in files.items()}

    def _read(self, files: Mapping[Path, bytes | None]) -> None:
        """`files` has None for each that is still on disk."""
        size = 0
        for file, held in sorted(files.items()):
            if is_conflict_copy(self._name(file)):
                self.others.append(file)
            elif misnamed := _MISNAMED.fullmatch(file.name):
                stem = misnamed[1]
                self._refuse(file, f"the name does not end in .toml; rename it {stem}.toml")
            elif not file.name.lower().endswith(".toml"):
                self.others.append(file)
            else:
                try:
                    self._files[file] = data = (
                        read_bytes(file, LARGEST_FILE)
                        if held is None
                        else limited(held, file, LARGEST_FILE)
                    )
                    size += len(data)
                except BadFileError as error:
                    self.reports.append(harmless(str(error)))
            if size > limits.LARGEST_PACK:
                raise self._beyond(f"{limits.LARGEST_PACK >> 20} MB of TOML")

    def _listed(self) -> Iterator[Path]:
        """Its files, but for those that editors, archivers and git leave lying about."""
        waiting, count = [self.path], 0
        while waiting:
            try:
                with os.scandir(folder := waiting.pop()) as listing:
                    for each in listing:
                        if (count := count + 1) > limits.MOST_FILES:
                            raise self._beyond(f"{limits.MOST_FILES} files and folders")
                        path = folder / each.name
                        if is_litter(each.name):
                            continue
                        if each.is_symlink() and not is_built_in(self.path):
                            self._refuse(path, "a pack cannot hold a link; copy the real thing in")
                        elif each.is_dir():
                            waiting.append(path)
                        else:
                            yield path
            except OSError as error:
                self._refuse(folder, reason(error))

    def _refuse(self, path: Path, why: str) -> None:
        self.reports.append(harmless(f"{path}: {why}"))

    def _beyond(self, limit: str) -> PackError:
        return PackError([harmless(f"{self.path}: a pack can have {limit} at most")])


def manifest(folder: Path) -> Pack:
    """What a pack says of itself, with its digest. Raises `BadFileError`."""
    opened = Folder(folder)
    if (pack := opened.pack()) is None:
        raise PackError(opened.reports)
    return pack


def digest(folder: Path) -> str:
    """A hash that changes when any of a pack's files does. Raises `BadFileError`."""
    return Folder(folder).digest()
