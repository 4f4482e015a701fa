import re
import zipfile

import polars as pl
import pytest

INGEST = {"download", "preprocess", "preprocess_own", "list_reuters_articles"}


@pytest.mark.parametrize(
    ("module", "stale", "current"),
    [
        (
            "transfer/do_ng/learn.py",
            {"train_paper_g", "score_paper_g", "report_text"},
            {*INGEST, "sample_paper_tasks", "score_paper_rivals", "choose_mecac_pairs"},
        ),
        ("study/ingest/readers.py", {"preprocess", "train_paper_g"}, {"download"}),
    ],
)
def test_an_edit_to_a_module_reruns_what_depends_on_it(finished, module, stale, current):
    with (finished.path / "src/fewlabel" / module).open("a") as source:
        source.write("EDITED = True\n")
    rules = finished.stale_rules()
    assert stale <= rules and not current & rules


def test_a_new_mirror_or_an_edit_to_the_command_line_reruns_nothing(finished):
    finished.configure({"mirror": "elsewhere"})
    for file in [
        *finished.path.glob("src/fewlabel/cli/*.py"),
        *finished.path.glob("src/**/*.json"),
    ]:
        file.write_text("")
    assert finished.stale_rules() == set()


def test_an_edited_file_in_data_reaches_no_result(finished):
    tables = finished.files("results/tables")
    path = finished.path / "data/dmoz.zip"
    with zipfile.ZipFile(path) as bundle:
        files = {name: bundle.read(name).replace(b"wheat", b"rye") for name in bundle.namelist()}
    with zipfile.ZipFile(path, "w") as bundle:
        for name, content in files.items():
            bundle.writestr(name, content)
    output = finished.run("snakemake", "--cores", "2", "--keep-going", fails=True)
    assert "corpus dmoz: data/dmoz.zip is damaged or was edited; delete it" in output
    assert finished.files("results/tables") == tables

    path.unlink()
    finished.run("snakemake", "--cores", "1", "results/tables/corpora.csv")
    assert finished.files("results/tables") == tables


def test_figures_are_redrawn_from_the_committed_tables_alone(fresh):
    committed = fresh.files("results")
    figures = sorted(fresh.path.glob("results/figures/*"))
    figures[0].unlink()
    for figure in figures[1:]:
        figure.write_bytes(b"stale")
    fresh.run("snakemake", "figures", "--cores", "2")
    assert not (fresh.path / "data").exists() and not (fresh.path / "results/work").exists()
    assert [name for name in committed if (fresh.path / name).read_bytes() != committed[name]] == []


def test_a_users_corpus_is_in_the_tables_and_its_edits_are_seen(finished):
    tables = finished.path / "results/tables"
    counts = pl.read_csv(tables / "corpora.csv").filter(corpus="letters")
    assert counts.select("kept", "classes").rows() == [(32, 4)]
    having = {
        path.name.split("_")[0] for path in tables.glob("*.csv") if "letters" in path.read_text()
    }
    assert {"paper", "fewshot"} <= having

    letter = next((finished.path.parent / "letters").rglob("*.txt"))
    text = letter.read_text()
    letter.write_text("edited")
    try:
        assert finished.stale_rules() & INGEST == {"preprocess_own"}
    finally:
        letter.write_text(text)


def test_the_costly_rules_can_be_served_from_the_cache(finished, tmp_path):
    listing = finished.run("snakemake", "--summary")
    cached = re.findall(r"rule (\w+) is eligible for caching", listing)
    output_of = {row.split("\t")[2]: row.split("\t")[0] for row in re.findall(".*\t.*", listing)}
    outputs = [output_of[rule] for rule in cached if rule in output_of]
    expected = [(finished.path / name).read_bytes() for name in outputs]
    assert "train_paper_g" in cached

    command = ["snakemake", *outputs, "--cores", "2", "--force", "--allowed-rules", *cached]
    for is_computed in (True, False):
        output = finished.run(*command, "--cache", SNAKEMAKE_OUTPUT_CACHE=str(tmp_path))
        assert {f"Moving output file {name}" in output for name in outputs} == {is_computed}
        assert [(finished.path / name).read_bytes() for name in outputs] == expected


def test_the_html_report_holds_the_figures(finished):
    finished.run("snakemake", "--report", "report.html")
    page = (finished.path / "report.html").read_text(encoding="utf-8")
    missing = [f.name for f in finished.path.glob("results/figures/*.png") if f.name not in page]
    assert missing == [] and "mecac_gains.png" in page


def test_the_linter_finds_nothing(unstarted):
    assert "good condition" in unstarted.run("snakemake", "--lint")


@pytest.mark.parametrize(
    ("setting", "message"),
    [("seed=first", "'first' is not of type 'integer'"), ("corpora=[nytimes]", "nytimes")],
)
def test_a_bad_setting_is_named(unstarted, setting, message):
    assert message in unstarted.run("snakemake", "--dry-run", "--config", setting, fails=True)


def test_a_jobs_libraries_keep_to_one_thread(unstarted, tmp_path):
    (tmp_path / "probe.py").write_text(
        "import numpy, polars, sklearn.svm, threadpoolctl\n"
        "def pools(threads):\n"
        "    sizes = {pool['num_threads'] for pool in threadpoolctl.threadpool_info()}\n"
        "    print(threads, sizes, polars.thread_pool_size())\n"
    )
    command = ["python", "-m", "fewlabel.study", "probe:pools", "--threads", "2"]
    many = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"], "8")
    assert unstarted.run(*command, PYTHONPATH=str(tmp_path), **many) == "2 {1} 1\n"
