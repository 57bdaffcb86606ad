"""Writes a file all at once, or not at all."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that a reader, or a crash, finds either all the old or all the new."""
    if path.exists() and not path.is_file():  # A pipe or a device must stay what it is.
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))  # A link goes on pointing at the file.
    if path.exists() and not os.access(path, os.W_OK):  # Renaming would get past its protection.
        raise PermissionError(errno.EACCES, "It is read-only")
    partial = path.with_name(f".{path.name[:40]}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("wb") as file:
            with suppress(OSError):
                shutil.copymode(path, partial)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
