"""The files that a class handed in: in folders, in zips, and in zips inside a course's export."""

import io
import lzma
import os
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from hexnb.engine.errors import HexnbError
from hexnb.files.checking import check_count
from hexnb.files.text import MOST_JSON_BYTES, check_size
from hexnb.session import storage

MOST_FILES, MOST_UNPACKED_BYTES, MOST_NESTING = 2000, 500_000_000, 3
# RuntimeError is for a way of packing that Python does not know.
_DAMAGE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)


class Upload(NamedTuple):
    """A file's path among the hand-ins, and its contents or why they cannot be had."""

    name: str
    raw: bytes = b""
    problem: str = ""


def is_zip(name: str) -> bool:
    """Go by the name, since a word processor's document is a zip too."""
    return name.lower().endswith(".zip")


def handed_in(folder: storage.FileName) -> Iterator[Upload]:
    """Read each file in a folder or a zip."""
    root = storage.as_path(folder)
    if root.is_dir():
        return _in_folder(root)
    if root.is_file() and is_zip(root.name):
        return _in_file(root, root.name)
    raise HexnbError(f"There is no folder or zip {str(root)!r}.")


def _in_folder(root: Path) -> Iterator[Upload]:
    """Read each file in a folder and below it."""
    closed: list[OSError] = []
    for parent, folders, names in os.walk(root, onerror=closed.append):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        for path in (Path(parent, name) for name in names if not _is_hidden(name)):
            yield from _in_file(path, path.relative_to(root).as_posix())
    for error in closed:
        name = Path(error.filename).relative_to(root).as_posix()
        yield Upload(name, problem=f"The folder cannot be opened: {error.strerror}.")


def _in_file(path: Path, name: str) -> Iterator[Upload]:
    """Read one file, or each file in it if it is a zip."""
    try:
        if path.exists() and not path.is_file():  # Reading a pipe would wait forever.
            yield Upload(name, problem="It is not an ordinary file.")
        elif is_zip(name):
            with path.open("rb") as stream:
                yield from _Unpacking().zip(stream, name, 1)
        else:
            yield Upload(name, storage.head(path))
    except OSError as error:
        yield Upload(name, problem=f"{error.strerror}.")


def _is_hidden(name: str) -> bool:
    """These are the system's or Jupyter's, and a checkpoint would count a game twice."""
    return name == "__MACOSX" or (name.startswith(".") and name != "..")


class _Unpacking:
    """Unpacks into memory. A zip and all the zips within it share one allowance."""

    files = size = 0

    def zip(self, stream: IO[bytes], name: str, depth: int) -> Iterator[Upload]:
        try:
            check_count("zips inside one another", depth, MOST_NESTING)
            archive = ZipFile(stream)
            members = self._admitted(archive)
        except HexnbError as error:
            yield Upload(name, problem=f"The zip is not read. {error}")
            return
        except _DAMAGE:
            yield Upload(name, problem="The zip is damaged or cut off.")
            return
        for member in members:
            upload = _unpacked(archive, member, f"{name}/{_path(member)}")
            if is_zip(upload.name) and not upload.problem:
                yield from self.zip(io.BytesIO(upload.raw), upload.name, depth + 1)
            else:
                yield upload

    def _admitted(self, archive: ZipFile) -> list[ZipInfo]:
        members = [
            member
            for member in archive.infolist()
            if not member.filename.endswith(("/", "\\"))
            and not any(map(_is_hidden, _path(member).parts))
        ]
        if not members:
            raise HexnbError("It holds no files.")
        files, size = self.files + len(members), self.size + sum(m.file_size for m in members)
        check_count("files", files, MOST_FILES)
        check_count("bytes, once unpacked,", size, MOST_UNPACKED_BYTES)
        self.files, self.size = files, size
        return members


def _path(member: ZipInfo) -> PurePosixPath:
    # Windows PowerShell writes backslashes.
    return PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))


def _unpacked(archive: ZipFile, member: ZipInfo, name: str) -> Upload:
    if member.flag_bits & 1:
        return Upload(name, problem="The zip has a password. Extract it first.")
    try:
        check_size(member.file_size, MOST_JSON_BYTES)
        with archive.open(member) as stream:
            return Upload(name, stream.read(member.file_size + 1))
    except HexnbError as error:
        return Upload(name, problem=str(error))
    except _DAMAGE:
        return Upload(name, problem="It cannot be unpacked from the zip. Extract it first.")
