"""Fetch a corpus from the mirror or its pinned addresses, and check it against the pin."""

import io
import shutil
import tarfile
import zlib
from pathlib import Path, PurePosixPath

from fewlabel.atomic import atomic_path
from fewlabel.errors import InputError
from fewlabel.study.ingest.bundle import Files, Source, matches_pin, sha256, write_bundle
from fewlabel.study.ingest.fetch import ALTERED, Unavailable, fetch


def download(corpus: str, source: Source, bundle: Path, mirror: str, retries: int) -> None:
    folder = Path(mirror, corpus) if mirror else None
    kept = bundle.with_suffix(".partial")
    try:
        if "files" in source:
            files = _loose_files(corpus, source, folder, retries, kept)
        else:
            files = _archived_files(corpus, source, folder, retries)
    except Unavailable as failure:
        files = _from_publisher(corpus, source, retries, failure)
    write_bundle(files, bundle)
    shutil.rmtree(kept, ignore_errors=True)
    print(f"{corpus}: {len(files)} files match the pin")


def _loose_files(
    corpus: str, source: Source, folder: Path | None, retries: int, kept: Path
) -> Files:
    files = {}
    for name, checksum in source["files"].items():
        url = source["url"].format(name=name, stem=PurePosixPath(name).stem)
        if folder and (folder / name).is_file():
            files[name] = (folder / name).read_bytes()
            if sha256(files[name]) != checksum:
                raise _bad_mirror(corpus, folder / name, url)
        else:
            files[name] = _fetch_and_keep(url, checksum, retries, kept / checksum)
    return files


def _fetch_and_keep(url: str, checksum: str, retries: int, copy: Path) -> bytes:
    """The copy outlives a failure on a later file, so that the next run goes on from there."""
    if copy.is_file() and sha256(content := copy.read_bytes()) == checksum:
        return content
    content = fetch(url, checksum, retries)
    copy.parent.mkdir(parents=True, exist_ok=True)
    with atomic_path(copy) as draft:
        draft.write_bytes(content)
    return content


def _archived_files(corpus: str, source: Source, folder: Path | None, retries: int) -> Files:
    if folder and (copy := folder / f"{corpus}.tar.gz").is_file():
        files = _members(copy.read_bytes())
        if not matches_pin(files, source):
            raise _bad_mirror(corpus, copy, source["url"])
        return files
    # The host packs its archives anew, so the members are pinned and the archive's bytes are not.
    files = _members(fetch(source["url"], None, retries), source["archive"]["root"])
    if not matches_pin(files, source):
        raise Unavailable(f"{source['url']} {ALTERED}")
    return files


def _from_publisher(corpus: str, source: Source, retries: int, failure: Unavailable) -> Files:
    failures = [str(failure)]
    if publisher := source.get("publisher"):
        try:
            files = _members(fetch(publisher["url"], publisher["sha256"], retries))
            files = {name: files[name] for name in source.get("files", files) if name in files}
            if matches_pin(files, source):
                return files
            failures.append(f"{publisher['url']} holds other files than the pinned ones")
        except Unavailable as second:
            failures.append(str(second))
    wanted = "its files" if "files" in source else f"{corpus}.tar.gz"
    raise InputError(
        f"corpus {corpus}: {'; '.join(failures)}. Check the connection and run again, "
        f"or put {wanted} in MIRROR/{corpus}/ and set FEWLABEL_MIRROR=MIRROR"
    )


def _members(archive: bytes, root: str = "") -> Files:
    """The files below `root`, read in memory; none if the archive is damaged."""
    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:gz", encoding="utf-8") as tar:
            return {
                name.removeprefix(root): content.read()
                for member in tar
                if (name := member.name.removeprefix("./")).startswith(root)
                and member.isfile()
                and (content := tar.extractfile(member))
            }
    except tarfile.TarError, EOFError, OSError, zlib.error:
        return {}


def _bad_mirror(corpus: str, copy: Path, url: str) -> InputError:
    return InputError(
        f"corpus {corpus}: {copy} {ALTERED}. Replace it, or remove it to download from {url}"
    )
