import re
import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]


def test_the_conda_environment_pins_what_the_lock_pins():
    """If this fails, run envs/pin-study."""
    lock = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    lines = yaml.safe_load((ROOT / "envs/study.yaml").read_text())["dependencies"][-1]["pip"]
    pins = {re.match(r"(\S+)==(\S+)", line).groups() for line in lines}
    assert pins <= {(package["name"], package["version"]) for package in lock}

    (project,) = (package for package in lock if package["name"] == "fewlabel")
    extras = project["optional-dependencies"]
    wanted = {
        need["name"] for need in project["dependencies"] + extras["workflow"] + extras["onnx"]
    }
    runners = {"dvc", "snakemake", "snakemake-executor-plugin-slurm"}
    assert wanted - {name for name, _ in pins} == runners
