"""What config/experiments.yaml asks of each job. The Snakefile imports this, so it stays light."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from fewlabel.errors import InputError

Entry = dict[str, Any]
Fact = Callable[[str, str], Any]  # of an experiment and a corpus


@dataclass(frozen=True)
class Plan:
    """In an entry, "$a.b" stands for that key of the config, and "$name" may also be a fact.

    A setting that has the key "default" gives its value for the corpus.
    """

    config: Mapping[str, Any]
    facts: Mapping[str, Fact]
    available: list[str]  # corpora

    def __post_init__(self) -> None:
        known = list(self.config["experiments"])
        for name, entry in self.config["methods"].items():
            if unknown := set(entry["in"]) - set(known):
                raise InputError(f"methods.{name}: no experiment {min(unknown)}; there are {known}")

    def experiment(self, name: str) -> Entry:
        """The entry, laid over the one that it is `like`."""
        entry = self.config["experiments"][name]
        base = self.experiment(entry["like"]) if "like" in entry else {"with": {}}
        base.pop("table", None)
        return {**base, **entry, "with": base["with"] | entry.get("with", {})}

    def setting(self, experiment: str, key: str, corpus: str = "", default: Any = None) -> Any:
        return self._resolved(self.experiment(experiment).get(key, default), experiment, corpus)

    def corpora(self, experiment: str) -> list[str]:
        return [
            c for c in dict.fromkeys(self.setting(experiment, "corpora")) if c in self.available
        ]

    def jobs(self, experiment: str) -> dict[str, Entry]:
        """The experiment's methods, by the job that scores them on a corpus."""
        jobs: dict[str, Entry] = {}
        for name, entry in self.config["methods"].items():
            if experiment in entry["in"]:
                job = re.sub(r"\W+", "-", entry.get("job", name))
                jobs.setdefault(job, {})[name] = {k: v for k, v in entry.items() if k != "in"}
        return jobs

    def method_names(self, *experiments: str) -> list[str]:
        return [name for name, e in self.config["methods"].items() if {*e["in"]} & {*experiments}]

    def methods(self, experiment: str, job: str | None, corpus: str) -> Entry:
        """The entries of one job, or of all."""
        jobs = (methods for name, methods in self.jobs(experiment).items() if job in (name, None))
        entries = {name: entry for methods in jobs for name, entry in methods.items()}
        return dict(self._resolved(entries, experiment, corpus))

    def _resolved(self, value: Any, experiment: str, corpus: str) -> Any:
        if isinstance(value, Mapping):
            return {key: self._resolved(each, experiment, corpus) for key, each in value.items()}
        if isinstance(value, list):
            return [self._resolved(each, experiment, corpus) for each in value]
        if not (isinstance(value, str) and value.startswith("$")):
            return value
        if fact := self.facts.get(value[1:]):
            return fact(experiment, corpus)
        found: Any = self.config
        for key in value[1:].split("."):
            if key not in found:
                raise InputError(f"{value} in config/experiments.yaml is not a setting")
            found = found[key]
        by_corpus = isinstance(found, Mapping) and "default" in found
        return found.get(corpus, found["default"]) if by_corpus else found


def files_in(value: Any) -> Iterator[str]:
    """The paths that facts gave, which a job needs as its inputs."""
    if isinstance(value, Path):
        yield value.as_posix()
    elif isinstance(value, Mapping | list):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from files_in(each)


def function_named(name: str) -> Any:
    """The function "MODULE:NAME" below fewlabel.study."""
    module, _, function = name.partition(":")
    return getattr(import_module(f"fewlabel.study.{module}"), function)
