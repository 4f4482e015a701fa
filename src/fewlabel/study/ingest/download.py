"""Fetch a corpus from the mirror or its pinned addresses, and check it against the pin."""

import io
import tarfile
import zlib
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import pooch

from fewlabel.errors import InputError
from fewlabel.study.ingest.bundle import Files, Source, matches_pin, sha256, write_bundle

_TIMEOUT_SECONDS = 60
_ALTERED = "is cut off or altered (its checksum is not the pinned one)"


class _Unavailable(Exception):
    """One address failed; another may still serve."""


def download(corpus: str, source: Source, bundle: Path, mirror: str, retries: int) -> None:
    folder = Path(mirror, corpus) if mirror else None
    try:
        fetch = _loose_files if "files" in source else _archived_files
        files = fetch(corpus, source, folder, retries)
    except _Unavailable as failure:
        files = _from_publisher(corpus, source, retries, failure)
    write_bundle(files, bundle)
    print(f"{corpus}: {len(files)} files match the pin")


def _loose_files(corpus: str, source: Source, folder: Path | None, retries: int) -> Files:
    files = {}
    for name, checksum in source["files"].items():
        url = source["url"].format(name=name, stem=PurePosixPath(name).stem)
        if folder and (folder / name).is_file():
            files[name] = (folder / name).read_bytes()
            if sha256(files[name]) != checksum:
                raise _bad_mirror(corpus, folder / name, url)
        else:
            files[name] = _get(url, checksum, retries)
    return files


def _archived_files(corpus: str, source: Source, folder: Path | None, retries: int) -> Files:
    if folder and (copy := folder / f"{corpus}.tar.gz").is_file():
        files = _members(copy.read_bytes())
        if not matches_pin(files, source):
            raise _bad_mirror(corpus, copy, source["url"])
        return files
    # The host packs its archives anew, so the members are pinned and the archive's bytes are not.
    files = _members(_get(source["url"], None, retries), source["archive"]["root"])
    if not matches_pin(files, source):
        raise _Unavailable(f"{source['url']} {_ALTERED}")
    return files


def _from_publisher(corpus: str, source: Source, retries: int, failure: _Unavailable) -> Files:
    failures = [str(failure)]
    if publisher := source.get("publisher"):
        try:
            files = _members(_get(publisher["url"], publisher["sha256"], retries))
            files = {name: files[name] for name in source.get("files", files) if name in files}
            if matches_pin(files, source):
                return files
            failures.append(f"{publisher['url']} holds other files than the pinned ones")
        except _Unavailable as second:
            failures.append(str(second))
    wanted = "its files" if "files" in source else f"{corpus}.tar.gz"
    raise InputError(
        f"corpus {corpus}: {'; '.join(failures)}. Check the connection and run again, "
        f"or put {wanted} in MIRROR/{corpus}/ and set FEWLABEL_MIRROR=MIRROR"
    )


def _get(url: str, checksum: str | None, retries: int) -> bytes:
    with TemporaryDirectory() as scratch:
        store = pooch.Pooch(
            scratch, "", registry={"file": checksum}, urls={"file": url}, retry_if_failed=retries
        )
        downloader = pooch.HTTPDownloader(progressbar=True, timeout=_TIMEOUT_SECONDS)
        try:
            return Path(store.fetch("file", downloader=downloader)).read_bytes()
        except OSError as error:  # requests' errors are of this kind
            response = getattr(error, "response", None)
            why = type(error).__name__ if response is None else f"HTTP {response.status_code}"
            raise _Unavailable(f"{url} could not be fetched ({why})") from error
        except ValueError as error:
            raise _Unavailable(f"{url} {_ALTERED}") from error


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
    except (tarfile.TarError, EOFError, OSError, zlib.error):
        return {}


def _bad_mirror(corpus: str, copy: Path, url: str) -> InputError:
    return InputError(
        f"corpus {corpus}: {copy} {_ALTERED}. Replace it, or remove it to download from {url}"
    )
