"""Vectors kept on disk between runs. Trouble with the cache costs time and nothing else."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256, shake_256
from pathlib import Path
from zlib import crc32

import numpy as np
from platformdirs import user_cache_path

MOST_BYTES = 2 * 10**9
_WAIT_SECONDS = 5
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SET_UP = """
PRAGMA page_size = 16384;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, sealed BLOB, checksum INTEGER);
"""
_BYTES_USED = """
SELECT (page_count - freelist_count) * page_size
FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_DROP_OLDEST = "DELETE FROM vectors WHERE rowid < (SELECT min(rowid) FROM vectors) + 256"


class VectorCache:
    """One model's vectors, by text. After any error it finds and keeps nothing.

    A vector gives away much of its text, so it is encrypted with that text as the key.
    """

    def __init__(self, model: str) -> None:
        self._model = model
        self._path: Path | None = None
        self._database: sqlite3.Connection | None = None
        with self._or_give_up():
            self._path = _private_file()
            if self._path:
                self._database = sqlite3.connect(self._path, timeout=_WAIT_SECONDS)
                self._database.executescript(_SET_UP)

    def get(self, texts: list[str]) -> dict[str, np.ndarray]:
        found: dict[str, np.ndarray] = {}
        if self._database is None:
            return found
        secrets = {text: self._secret(text) for text in texts}
        keys = {sha256(secret).digest(): text for text, secret in secrets.items()}
        query = f"SELECT * FROM vectors WHERE key IN ({','.join('?' * len(keys))})"
        with self._or_give_up():
            for key, sealed, checksum in self._database.execute(query, list(keys)).fetchall():
                plain = _mask(sealed, secrets[keys[key]]) if isinstance(sealed, bytes) else b""
                if plain and crc32(plain) == checksum:
                    found[keys[key]] = np.frombuffer(plain, "<f4")
        return found

    def put(self, vectors: dict[str, np.ndarray]) -> None:
        if self._database is None:
            return
        rows = []
        for text, vector in vectors.items():
            secret, plain = self._secret(text), vector.astype("<f4").tobytes()
            rows.append((sha256(secret).digest(), _mask(plain, secret), crc32(plain)))
        with self._or_give_up(), self._database as database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)
            while database.execute(_BYTES_USED).fetchone()[0] > MOST_BYTES:
                if not database.execute(_DROP_OLDEST).rowcount:
                    break

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
        self._database = None

    def _secret(self, text: str) -> bytes:
        return sha256(f"{self._model}\0{text}".encode()).digest()

    @contextmanager
    def _or_give_up(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a damaged file can hold a value of any type
            self.close()
            if self._path and getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
                with suppress(OSError):
                    self._path.unlink()  # the next run starts a new one


def _mask(data: bytes, secret: bytes) -> bytes:
    """Encrypts, and decrypts."""
    stream = shake_256(secret).digest(len(data))
    return (np.frombuffer(data, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()


def _private_file() -> Path | None:
    chosen = os.environ.get("FEWLABEL_CACHE")
    if chosen == "off":
        return None
    folder = Path(chosen or user_cache_path("fewlabel", appauthor=False)).expanduser() / "encoded"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if hasattr(os, "getuid"):
        found = folder.stat()
        if found.st_uid != os.getuid() or found.st_mode & 0o077:
            return None  # someone else could read it, or plant vectors in it
    path = folder / "vectors-1.sqlite"
    with suppress(FileExistsError):  # opening a file that is in use would drop SQLite's locks
        path.touch(mode=0o600, exist_ok=False)
    return path
