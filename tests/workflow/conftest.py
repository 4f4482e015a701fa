"""The real workflow in temporary git repositories, on small generated corpora."""

import hashlib
import os
import random
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
COPIED = [
    *("Snakefile", "config", "envs", "profiles", "src", "workflow"),
    *(".gitignore", "dvc.yaml", ".dvcignore", ".dvc/config", ".dvc/.gitignore"),
]
VOCABULARY = {
    "wheat": "wheat harvest bushels farm crop tonnes",
    "money-fx": "dollar yen currency exchange dealers intervention",
    "sugar": "sugar cane beet refinery sweet raw",
    "interest": "rate prime lending bank discount loans",
}
# Jobs to kill: one that writes a corpus, one a model, one scores and one the report.
STAGES = ["preprocess:preprocess", "training:train_mixes", "scoring:score", "report.pages"]


class Project:
    def __init__(self, path):
        self.path = path

    def start(self, *command, **variables):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("FEWLABEL", "GIT_"))}
        environment = inherited | {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "DVC_SITE_CACHE_DIR": str(self.path.parent / "dvc-site"),
            "GIT_CONFIG_GLOBAL": str(self.path.parent / "gitconfig"),
            **variables,
        }
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        return subprocess.run(
            command,
            cwd=self.path,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            check=False,
        )

    def run(self, *command, fails=False, **variables):
        ended = self.start(*command, **variables)
        assert bool(ended.returncode) == fails, ended.stdout[-6000:]
        return ended.stdout

    def jobs_run(self, *command):
        """Each job's rule and wildcards."""
        blocks = re.findall(r"^(?:local)?rule (\w+):\n((?:    .*\n)*)", self.run(*command), re.M)
        jobs = ((rule, "".join(re.findall("wildcards: (.*)", lines))) for rule, lines in blocks)
        return {job for job in jobs if job[0] not in ("all", "papers")}

    def rules_run(self, *command):
        return {rule for rule, _ in self.jobs_run(*command)}

    def stale_rules(self):
        return self.rules_run("snakemake", "--dry-run", "--cores", "2")

    def files(self, folder):
        # A killed job may leave a hidden draft behind, which git and DVC ignore.
        found = [f for f in (self.path / folder).rglob("*") if f.is_file()]
        found = [f for f in found if not f.parent.name.startswith(".fewlabel-")]
        return {file.relative_to(self.path).as_posix(): file.read_bytes() for file in found}

    def configure(self, settings):
        for file in (self.path / "config").glob("*.yaml"):
            old = yaml.safe_load(file.read_text(encoding="utf-8"))
            new = merged(old, {key: settings[key] for key in old if key in settings})
            file.write_text(yaml.safe_dump(new, sort_keys=False))

    def write_letters(self, folder):
        for number, (topic, text) in enumerate(texts(8, random.Random(1))):
            write(folder / topic / f"{number}.txt", text)

    def clone(self, name):
        self.run("git", "clone", "--quiet", ".", f"../{name}")
        return Project(self.path.parent / name)


def merged(old, new):
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    both = old | {key: merged(old.get(key), value) for key, value in new.items()}
    return {key: value for key, value in both.items() if new.get(key, ...) is not None}


def texts(count, rng):
    everything = " ".join(VOCABULARY.values()).split() + [f"word{n}" for n in range(60)]
    for topic, words in VOCABULARY.items():
        for _ in range(count):
            yield topic, " ".join(rng.choices(words.split(), k=2) + rng.choices(everything, k=10))


def generate_corpora(home):
    """Write a mirror, and return its pins."""
    rng = random.Random(0)
    article = "<REUTERS><TOPICS><D>{}</D></TOPICS><BODY>{}</BODY></REUTERS>\n"
    files = {"reuters": {"reut2-000.sgm": "".join(article.format(*row) for row in texts(40, rng))}}
    files["dmoz"] = {
        f"Dmoz-{category}.csv": "\n".join(["class,text", *map(",".join, texts(40, rng))])
        for category in ("Health", "Science")
    }
    sources = {}
    for corpus, contents in files.items():
        pins = {name: write(home / "mirror" / corpus / name, t) for name, t in contents.items()}
        sources[corpus] = {"url": "https://example.invalid/{name}", "files": pins}
    return sources


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.fixture(scope="session")
def unstarted(tmp_path_factory):
    home = tmp_path_factory.mktemp("workflow")
    write(home / "gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n")
    project = Project(home / "unstarted")
    (project.path / ".dvc").mkdir(parents=True)
    for name in COPIED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(
            ROOT / name, project.path / name
        )
    write(project.path / "config/sources.yaml", yaml.safe_dump({"sources": generate_corpora(home)}))
    project.configure(yaml.safe_load((HERE / "small.yaml").read_text()))
    project.run("git", "init", "--quiet")
    project.run("git", "add", ".")
    project.run("git", "commit", "--quiet", "--message", "Start")
    return project


@pytest.fixture(scope="session")
def published(unstarted):
    """A study that Snakemake finished in spite of kills, then committed and pushed with DVC."""
    project = unstarted.clone("published")
    saboteur = Path(shutil.copy(HERE / "sabotage.py", project.path / "src/sitecustomize.py"))
    record = project.path / "killed.txt"
    project.stages, project.killed = STAGES, set()
    for attempt in range(len(STAGES) + 1):
        # A kill leaves the folder locked. Unlocking once is enough to show that it works.
        command = ["snakemake", "--cores", "2", "--max-threads", "1", *["--nolock"] * (attempt > 0)]
        ended = project.start(*command, KILL_STAGES=" ".join(set(STAGES) - project.killed))
        if ended.returncode != -signal.SIGKILL:
            break
        project.killed = set(record.read_text().split())
        if attempt == 0:
            project.run("snakemake", "--unlock")
    assert ended.returncode == 0, ended.stdout[-6000:]
    saboteur.unlink()
    record.unlink()

    project.run("dvc", "add", "data")
    project.redone_by_dvc = project.rules_run("dvc", "repro")
    project.run("git", "add", ".")
    project.run("git", "commit", "--quiet", "--message", "Results")
    project.run("dvc", "remote", "add", "--local", "--default", "store", "../store")
    project.run("dvc", "push")
    return project


@pytest.fixture
def name(request):
    return re.sub(r"\W", "_", request.node.name)


@pytest.fixture
def fresh(published, name):
    """A clone with the committed tables, and no data, models or remote."""
    return published.clone(f"fresh_{name}")


@pytest.fixture
def finished(published, name):
    """A copy of the finished study, to change at will."""
    return Project(shutil.copytree(published.path, published.path.parent / name))
