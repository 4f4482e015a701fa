"""A corpus as it lies in data/: one file, with the same bytes whichever source it came from."""

import hashlib
import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fewlabel.atomic import atomic_path
from fewlabel.errors import InputError

Files = Mapping[str, bytes]
Source = Mapping[str, Any]  # one entry of config/sources.yaml


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def matches_pin(files: Files, source: Source) -> bool:
    checksums = {name: sha256(content) for name, content in files.items()}
    if "files" in source:
        return bool(checksums == source["files"])
    listing = "".join(f"{checksums[name]}  {name}\n" for name in sorted(checksums))
    return bool(sha256(listing.encode(errors="replace")) == source["archive"]["content_sha256"])


def write_bundle(files: Files, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_path(path) as draft:
        draft.write_bytes(_pack(files))


def read_bundle(path: Path, corpus: str, source: Source) -> Files:
    """The corpus's files, checked against the pin each time that they are read."""
    content = path.read_bytes()
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as bundle:
            files = {member.filename: bundle.read(member) for member in bundle.infolist()}
    except Exception:  # zipfile raises a different error for each damaged field
        files = {}
    if not matches_pin(files, source) or _pack(files) != content:
        raise InputError(
            f"corpus {corpus}: {path} is damaged or was edited; delete it and run again"
        )
    return files


def _pack(files: Files) -> bytes:
    # Not compressed, as deflate's output differs between builds of zlib.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_STORED) as bundle:
        for name in sorted(files):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            bundle.writestr(member, files[name])
    return packed.getvalue()
