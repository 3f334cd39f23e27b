"""Keep what users typed into result files, before those files are written anew."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from ldaproto.files import write_bytes

RECORD = ".written.json"


def _digests(folder: Path, names: list[str]) -> dict[str, str]:
    paths = [folder / name for name in names if (folder / name).is_file()]
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}


@contextmanager
def replacing(folder: Path, names: list[str], tell: Callable[[str], Any]) -> Iterator[None]:
    """Write these files within the block. If any is not as we left it, all are copied first."""
    record = folder / RECORD
    written, found = (
        json.loads(record.read_bytes()) if record.exists() else {},
        _digests(folder, names),
    )
    if edited := [name for name, digest in found.items() if digest != written.get(name)]:
        copies = next(path for n in count(1) if not (path := folder / f"edited-{n}").exists())
        copies.mkdir()
        for name in found:
            shutil.copyfile(folder / name, copies / name)
        tell(f"{', '.join(edited)} changed since it was written. Your version is kept in {copies}.")
    try:
        yield
    finally:
        write_bytes(record, json.dumps(written | _digests(folder, names)).encode())
