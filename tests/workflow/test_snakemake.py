import re
import zipfile

import pytest

pytestmark = pytest.mark.slow
INGEST = {"download", "preprocess", "preprocess_own", "list_reuters_articles"}


def edit(project, module):
    with (project.path / "src/fewlabel" / module).open("a") as source:
        source.write("EDITED = True\n")
    return project.jobs_run("snakemake", "--dry-run", "--cores", "2")


@pytest.mark.parametrize(
    ("module", "stale", "current"),
    [
        ("transfer/do_ng/learn.py", "job=g'", "job=rivals"),
        ("transfer/default/function.py", "job=ours", "job=peers"),
        ("study/default_g/peers/svm.py", "job=peers", "job=ours"),
    ],
)
def test_an_edit_to_a_module_reruns_what_depends_on_it(finished, module, stale, current):
    jobs = edit(finished, module)
    assert stale in str(jobs) and current not in str(jobs)
    assert not {rule for rule, _ in jobs} & {*INGEST, "sample_tasks", "choose_mecac_pairs"}


def test_no_edit_to_the_code_touches_the_downloads(finished):
    rules = {rule for rule, _ in edit(finished, "errors.py")}
    assert "preprocess" in rules and "download" not in rules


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


def test_the_cache_serves_a_checkout_with_another_mirror(finished, tmp_path):
    model = "results/models/do-ng/table2/dmoz.json"
    expected = (finished.path / model).read_bytes()
    command = ["snakemake", model, "--cores", "1", "--force", "--cache"]
    for mirror, is_computed in ("one", True), ("another", False):
        output = finished.run(
            *command, SNAKEMAKE_OUTPUT_CACHE=str(tmp_path), FEWLABEL_MIRROR=mirror
        )
        assert (f"Moving output file {model}" in output) == is_computed
        assert (finished.path / model).read_bytes() == expected


def test_the_target_papers_leaves_out_the_default_g(unstarted):
    jobs = unstarted.jobs_run("snakemake", "papers", "--dry-run")
    assert {"tabulate_do_ng", "draw_do_ng", "tabulate_mecac"} <= {rule for rule, _ in jobs}
    assert not re.search("default_g|peers|report_text", str(jobs))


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
