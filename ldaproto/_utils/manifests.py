"""Claim a folder as ours, by a manifest that says what was stored in it and how."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ldaproto import __version__
from ldaproto._utils.checks import InputError, listing
from ldaproto._utils.files import DamagedFileError, PathLike, read_arrays, write_bytes

FORMAT_VERSION = 2


MANIFEST = "manifest.json"


def read_manifest(folder: Path, kind: str) -> dict[str, Any]:
    """The manifest of a folder of ours that holds this kind of result."""
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder} holds no stored {kind}: it has no {MANIFEST}.")
    try:
        manifest = dict(json.loads(path.read_bytes()))
        found, version = manifest["ldaproto"], int(manifest["format"])
    except (ValueError, TypeError, KeyError):
        raise DamagedFileError(
            f"{path} is damaged, or is not ours. Choose another folder."
        ) from None
    if found != kind:
        raise InputError(f"{folder} holds stored {found}, not {kind}. Choose another folder.")
    check_format(folder, version)
    return manifest


def check_format(folder: Path, version: int) -> None:
    """Refuse what a later version of ldaproto stored."""
    if version > FORMAT_VERSION:
        raise InputError(f"{folder} has the newer format {version}. Upgrade ldaproto to open it.")


def stamp(identity: Mapping[str, Any], number: int) -> int:
    """A checksum for a numbered file of a store, by which one from elsewhere is noticed."""
    return zlib.crc32(json.dumps([identity, number], sort_keys=True).encode())


def visible_files(folder: Path) -> list[str]:
    """The names in a folder, without hidden ones. A missing folder has none."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder.")
    return sorted(path.name for path in folder.glob("[!.]*"))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes out of a folder. The lock ends with its process, even in a crash."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"Another process is working in {folder}. Wait for it, or choose another folder."
        ) from None
    with lock:
        yield


def check_folder(folder: Path, kind: str, identity: Mapping[str, Any]) -> bool:
    """Refuse a folder unless it is new, empty, or ours and made with the same ``identity``.

    Returns whether it has a sound manifest.
    """
    names = visible_files(folder)
    try:
        stored = read_manifest(folder, kind) if MANIFEST in names else None
    except DamagedFileError:
        if _has_stamp(folder, identity):
            return False
        raise
    if stored is None:
        if names and not _has_stamp(folder, identity):
            raise InputError(
                f"{folder} holds other files ({listing(names, 3)}). Choose a new or empty folder."
            )
        return False
    if stored["format"] == 1 and stored.get("corpus") != identity.get("corpus"):
        raise InputError(
            f"{folder} holds {kind} of another corpus. Version 0.1.0 made them, and texts are now "
            "read differently, so even the same file can give other words. The folder still opens "
            "and applies. Choose a new folder, and keep your topics' names with --names-from."
        )
    stored, identity = {"warm_up": 0} | stored, {"warm_up": 0, **identity}  # 0 is not stored
    differences = [
        "another corpus or other preprocessing"
        if key == "corpus"
        else f"{key} = {stored.get(key)}, not {value}"
        for key, value in identity.items()
        if stored.get(key) != value
    ]
    if differences:
        raise InputError(
            f"{folder} holds {kind} made with {'; '.join(differences)}. Use the same "
            "settings to resume, or choose another folder."
        )
    return True


def _has_stamp(folder: Path, identity: Mapping[str, Any]) -> bool:
    """Whether a file shows that this very work was stored here, though the manifest is lost."""
    for path in sorted(folder.glob("*-[0-9]*[0-9].npz"))[:3]:
        with suppress(ValueError):
            number = int(path.stem.rpartition("-")[2])
            if read_arrays(path).get("stamp") == stamp(identity, number):
                return True
    return False


@contextmanager
def claimed(folder: Path, kind: str, identity: Mapping[str, Any]) -> Iterator[None]:
    """Check a folder, lock it, and mark it as ours."""
    check_folder(folder, kind, identity)  # first without the lock, which adds a file
    with locked(folder):
        if not check_folder(folder, kind, identity):
            manifest = {"ldaproto": kind, "format": FORMAT_VERSION, "version": __version__}
            write_bytes(folder / MANIFEST, json.dumps({**manifest, **identity}, indent=1).encode())
        yield


def located(folder: PathLike, kind: str) -> Path:
    """A store of runs or of a study, given it or the results folder that it belongs in."""
    path = Path(folder)
    is_results = any((path / part / MANIFEST).is_file() for part in ("runs", "study"))
    return path / kind if is_results and not (path / MANIFEST).exists() else path
