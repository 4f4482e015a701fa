"""A model's files, in a folder or on the Hugging Face hub, and their checksum."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from hashlib import file_digest, sha256
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import Any

_SETTINGS = ("config.json", "sentence_bert_config.json", "tokenizer_config.json")
# Repositories hold one model in several formats. Of each list, the first that is there counts.
_TORCH_WEIGHTS = ("model.safetensors", "model-*.safetensors", "pytorch_model*.bin", "adapter_m*")
_EXPORTS = ("onnx/model.onnx", "model.onnx", "onnx/*.onnx", "*.onnx")
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_MARKS_OF_A_MODEL = ("config.json", "modules.json", "tokenizer.json")

# Repository, revision and files. With the files listed, a second use asks nothing of the hub.
_PINNED = {
    "english": (
        "Xenova/all-MiniLM-L6-v2",
        "751bff37182d3f1213fa05d7196b954e230abad9",
        ("config.json", "tokenizer.json", "tokenizer_config.json", "onnx/model.onnx"),
    ),
    "multilingual": (
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        (
            *_SETTINGS,
            "modules.json",
            "1_Pooling/config.json",
            "tokenizer.json",
            "model.safetensors",
        ),
    ),
}
# What torch runs in place of a pinned export. The vectors are the same.
_ORIGINALS = {
    "Xenova/all-MiniLM-L6-v2": (
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    )
}


@dataclass(frozen=True)
class Source:
    name: str  # of the folder, or of the repository
    files: tuple[str, ...]
    revision: str | None = None  # None for a folder
    pinned: bool = False

    @classmethod
    def of(cls, name: str) -> Source:
        folder = Path(name)
        if cls.stamp(folder):
            return cls(str(folder.resolve()), _files_in(folder))
        if name in _PINNED:
            repository, revision, files = _PINNED[name]
            return cls(repository, files, revision, pinned=True)
        if folder.exists() or folder.is_absolute() or name.startswith("."):
            raise FileNotFoundError("that is no folder with a config.json or a tokenizer.json")
        if "/" not in name:  # sentence-transformers lets its own models go by their short names
            with suppress(OSError):
                return cls._on_hub(f"sentence-transformers/{name}")
        return cls._on_hub(name)

    @classmethod
    def _on_hub(cls, repository: str) -> Source:
        from huggingface_hub import hf_hub_download, model_info

        try:
            snapshot = Path(hf_hub_download(repository, "config.json")).parent
        except OSError:
            snapshot = Path(hf_hub_download(repository, "modules.json")).parent
        try:
            listed = model_info(repository, revision=snapshot.name, timeout=10).siblings or []
            files = tuple(sorted(file.rfilename for file in listed))
        except Exception:  # offline, in the terms of whichever HTTP library the hub uses
            files = _files_in(snapshot)
        return cls(repository, files, snapshot.name)

    @staticmethod
    def stamp(folder: Path) -> list[tuple[int, int, int]]:
        """Changes when a file does. Empty unless the folder holds a model."""
        if not any((folder / name).is_file() for name in _MARKS_OF_A_MODEL):
            return []
        found = ((folder / name).stat() for name in _files_in(folder))
        return [(each.st_ino, each.st_size, each.st_mtime_ns) for each in found]

    def path(self, file: str) -> Path:
        """Where the file is, downloaded if need be."""
        if file not in self.files:
            raise FileNotFoundError(f"it has no {file}")
        if self.revision is None:
            return Path(self.name, file)
        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download(self.name, file, revision=self.revision))

    def settings(self, file: str) -> Any:
        """The content of a JSON file, which is empty if the model has no such file."""
        return json.loads(self.path(file).read_bytes()) if file in self.files else {}

    @cached_property
    def modules(self) -> list[tuple[str, PurePosixPath]]:
        """The kind and folder of each stage, as sentence-transformers lists them."""
        listed = self.settings("modules.json")
        stages = [(each["type"].rpartition(".")[2], PurePosixPath(each["path"])) for each in listed]
        return stages or [("Transformer", PurePosixPath())]

    def in_body(self, file: str) -> str:
        """The name of a file of the first stage, the transformer itself."""
        return str(self.modules[0][1] / file)

    @cached_property
    def on_torch(self) -> bool:
        """Whether sentence-transformers runs it, and may use a GPU.

        It runs all that it can, but a pinned model only for want of ONNX Runtime.
        """
        if find_spec("onnxruntime") if self.pinned else self._is_only_an_export:
            return False
        return find_spec("sentence_transformers") is not None

    @property
    def for_torch(self) -> tuple[str, str | None]:
        """The name and revision that sentence-transformers loads."""
        return _ORIGINALS.get(self.name, (self.name, self.revision))

    @property
    def only_pools(self) -> bool:
        """Whether the transformer is its only stage with weights."""
        return all(stage in ("Transformer", "Pooling", "Normalize") for stage, _ in self.modules)

    @cached_property
    def is_plain_bert(self) -> bool:
        """Whether ONNX Runtime can run its weights as they are, with no export."""
        config = self.settings(self.in_body("config.json"))
        is_known = (
            config.get("model_type") in ("bert", "mpnet") and config.get("hidden_act") == "gelu"
        )
        positions = config.get("position_embedding_type", "absolute")
        stored = self.in_body("model.safetensors") in self.files
        return is_known and positions == "absolute" and self.only_pools and stored

    @cached_property
    def export(self) -> list[str]:
        """The ONNX file, then any files beside it that hold its weights."""
        graphs = self._first(_EXPORTS)[:1]
        return [file for graph in graphs for file in self.files if file.startswith(graph)]

    @cached_property
    def export_checksum(self) -> str:
        """Of an export that runs in place of the weights that `checksum` covers."""
        return "" if self.is_plain_bert or self._is_only_an_export else self._digest(self.export)

    def checksum(self, prefix: str) -> str:
        """Model files store this, so what goes into it must never change."""
        files = ["modules.json"]
        for _, folder in self.modules:
            files += [str(folder / name) for name in _SETTINGS]
            files += self._first(str(folder / name) for name in _VOCABULARIES)
            files += self._weights(folder)
        return sha256((self._digest(files) + prefix).encode()).hexdigest()

    def _weights(self, folder: PurePosixPath) -> list[str]:
        found = self._first(str(folder / name) for name in _TORCH_WEIGHTS)
        return found or (self.export if folder == self.modules[0][1] else [])

    @property
    def _is_only_an_export(self) -> bool:
        return bool(self.export) and self._weights(self.modules[0][1]) == self.export

    def _first(self, patterns: Iterable[str]) -> list[str]:
        for pattern in patterns:
            alike = (file for file in self.files if file.count("/") == pattern.count("/"))
            if found := [file for file in alike if fnmatchcase(file, pattern)]:
                return found
        return []

    def _digest(self, files: list[str]) -> str:
        return "".join(_file_checksum(self.path(file)) for file in files if file in self.files)


def _file_checksum(path: Path) -> str:
    if path.suffix in (".json", ".txt"):  # Git may change their line ends
        return sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _files_in(folder: Path) -> tuple[str, ...]:
    paths = (*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*"))
    return tuple(sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file()))
