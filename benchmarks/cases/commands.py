"""Each command on the examples, as a whole process, against a script that does the same."""

from collections.abc import Iterator

from benchmarks.harness import FEWLABEL, PYTHON, Bench, Cost, Result

TICKETS, SCORES = "examples/tickets.csv", "examples/scores.csv"
SCRIPT = "a scikit-learn script"


def run(bench: Bench) -> Iterator[Result]:
    output, model, pickled = (bench.scratch / name for name in ("out.csv", "model", "pickled"))
    repeats = bench.size(5)

    def ours(*arguments: object) -> Cost:
        return bench.command(FEWLABEL, *arguments, repeats=repeats)

    def script(name: str, *arguments: object) -> Cost:
        return bench.command(
            PYTHON, "-m", f"benchmarks.scripts.{name}", *arguments, repeats=repeats
        )

    nothing = bench.command(PYTHON, "-c", "", repeats=repeats)
    yield Result("Command: --help", ours("--help"), "an empty Python script", nothing)
    label = ours("label", TICKETS, "-o", output)
    yield Result("Command: label", label, SCRIPT, script("label", TICKETS, output))
    train = ours("train", TICKETS, "-o", model)
    yield Result("Command: train", train, SCRIPT, script("train", TICKETS, pickled))
    predict = ours("predict", model, TICKETS, "-o", output)
    yield Result("Command: predict", predict, SCRIPT, script("label", TICKETS, output, pickled))
    evaluate = ours("evaluate", TICKETS)
    yield Result("Command: evaluate", evaluate, SCRIPT, script("evaluate", TICKETS))
    compare = ours("compare", SCORES)
    yield Result("Command: compare", compare, "a SciPy script", script("compare", SCORES))
