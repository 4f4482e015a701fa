import hashlib
import io
import tarfile
import threading
import time
import zipfile
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fewlabel.errors import InputError
from fewlabel.study.ingest.bundle import read_bundle, write_bundle
from fewlabel.study.ingest.download import download

FILES = {"a.txt": b"first file\n" * 500, "b.txt": b"caf\xe9\n"}


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def archive(files, root=""):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, content in reversed(files.items()):
            member = tarfile.TarInfo(root + name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return packed.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        faults = self.server.faults.get(self.path)
        fault = faults.pop(0) if faults else None
        content = self.server.pages.get(self.path)
        if content is None or isinstance(fault, tuple):
            status, retry_after = fault or (404, None)
            self.send_response(status)
            if retry_after:
                self.send_header("Retry-After", retry_after)
            self.end_headers()
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if fault == "cut" else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.url = f"http://127.0.0.1:{httpd.server_port}"
        httpd.requests, httpd.faults, httpd.waits = [], {}, []
        monkeypatch.setattr("time.sleep", httpd.waits.append)
        httpd.pages = {f"/{name}": content for name, content in FILES.items()}
        httpd.pages["/repo.tgz"] = archive(
            {"README": b"not ours", **{f"docs/{n}": c for n, c in FILES.items()}}, "repo-1/"
        )
        threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        yield httpd
        httpd.shutdown()


@pytest.fixture
def sources(server):
    listing = "".join(f"{sha256(content)}  {name}\n" for name, content in FILES.items())
    pin = {"root": "repo-1/docs/", "content_sha256": sha256(listing.encode())}
    return {
        "files": {"url": server.url + "/{name}", "files": {n: sha256(c) for n, c in FILES.items()}},
        "archive": {"url": server.url + "/repo.tgz", "archive": pin},
    }


@pytest.fixture
def mirror(tmp_path):
    folder = tmp_path / "mirror" / "toy"
    folder.mkdir(parents=True)
    for name, content in {**FILES, "toy.tar.gz": archive(FILES)}.items():
        (folder / name).write_bytes(content)
    return folder.parent


@pytest.fixture
def fetch(tmp_path):
    def fetch(source, mirror="", retries=2):
        bundle = tmp_path / "data" / "toy.zip"
        download("toy", source, bundle, str(mirror), retries)
        content = bundle.read_bytes()
        bundle.unlink()
        return content

    return fetch


def refusal(fetch, tmp_path, *arguments):
    with pytest.raises(InputError) as error:
        fetch(*arguments)
    assert not list(tmp_path.glob("data/*.zip"))
    assert "corpus toy" in str(error.value) and "\n" not in str(error.value)
    return str(error.value)


def publish(server, source, files):
    server.pages["/original.tgz"] = original = archive(files, "./")
    source["publisher"] = {"url": server.url + "/original.tgz", "sha256": sha256(original)}


KINDS = pytest.mark.parametrize("kind", ["files", "archive"])
FIRST = {"files": "/a.txt", "archive": "/repo.tgz"}


def test_every_source_gives_the_same_bytes(server, sources, mirror, fetch):
    bundles = {fetch(source, place) for source in sources.values() for place in ("", mirror)}
    server.pages.clear()
    for source in sources.values():
        publish(server, source, FILES)
        bundles.add(fetch(source))
    (bundle,) = bundles
    with zipfile.ZipFile(io.BytesIO(bundle)) as opened:
        assert {name: opened.read(name) for name in opened.namelist()} == FILES


@KINDS
def test_the_mirror_spares_the_network(server, sources, mirror, fetch, kind):
    fetch(sources[kind], mirror)
    assert server.requests == []


@KINDS
def test_an_absent_mirror_is_skipped(server, sources, fetch, tmp_path, kind, capsys):
    fetch(sources[kind], tmp_path / "nowhere")
    assert FIRST[kind] in server.requests
    assert "100%" in capsys.readouterr().err


def test_only_what_the_mirror_lacks_is_downloaded(server, sources, mirror, fetch):
    (mirror / "toy" / "b.txt").unlink()
    fetch(sources["files"], mirror)
    assert server.requests == ["/b.txt"]


@KINDS
def test_passing_faults_are_retried(server, sources, fetch, kind):
    expected = fetch(sources[kind])
    server.faults[FIRST[kind]] = [(503, None), "cut"]
    assert fetch(sources[kind]) == expected


def test_a_busy_server_gets_longer_waits_or_those_that_it_asks_for(server, sources, fetch):
    server.faults["/a.txt"] = [(429, None), (500, None), (502, "soon"), (504, "1")]
    in_a_minute = formatdate(time.time() + 60, usegmt=True)
    server.faults["/b.txt"] = [(429, "45"), (503, in_a_minute), (429, "86400")]
    fetch(sources["files"], retries=4)
    assert server.waits == [2, 4, 8, 16, 45, pytest.approx(55, abs=6), 120]


@pytest.mark.parametrize(("status", "tries"), [(429, 3), (403, 1), (404, 1)])
def test_retries_end(server, sources, fetch, tmp_path, status, tries):
    server.faults["/a.txt"] = [(status, None)] * 9
    assert f"HTTP {status}" in refusal(fetch, tmp_path, sources["files"])
    assert server.requests == ["/a.txt"] * tries


@pytest.mark.parametrize("damaged", [False, True])
def test_a_second_run_fetches_only_what_is_still_missing(server, sources, fetch, tmp_path, damaged):
    expected = fetch(sources["files"])
    server.faults["/b.txt"] = [(503, None)] * 3
    refusal(fetch, tmp_path, sources["files"])
    if damaged:
        next(tmp_path.glob("data/*/*")).write_bytes(b"edited")
    server.requests.clear()
    assert fetch(sources["files"]) == expected
    assert server.requests == ["/a.txt"] * damaged + ["/b.txt"]
    assert not list(tmp_path.glob("data/*"))


@KINDS
@pytest.mark.parametrize(
    ("fault", "cause"),
    [("missing", "HTTP 404"), ("cut", "could not be"), ("short", "altered"), ("other", "altered")],
)
def test_a_bad_download_names_the_address_and_the_way_out(
    server, sources, fetch, tmp_path, kind, fault, cause
):
    page = FIRST[kind]
    if fault == "cut":
        server.faults[page] = ["cut"] * 3
    else:
        other = archive({**FILES, "b.txt": b"edited"}, "repo-1/docs/")
        server.pages[page] = {"short": server.pages[page][:60], "other": other}.get(fault)
    message = refusal(fetch, tmp_path, sources[kind])
    assert server.url + page in message and cause in message and "FEWLABEL_MIRROR" in message


@pytest.mark.parametrize(("kind", "name"), [("files", "a.txt"), ("archive", "toy.tar.gz")])
def test_a_damaged_mirror_is_named(server, sources, mirror, fetch, tmp_path, kind, name):
    copy = mirror / "toy" / name
    copy.write_bytes(copy.read_bytes()[:60])
    message = refusal(fetch, tmp_path, sources[kind], mirror)
    assert str(copy) in message and server.url + FIRST[kind] in message and "remove" in message


@KINDS
def test_the_publisher_serves_only_if_its_files_match(server, sources, fetch, tmp_path, kind):
    server.pages.clear()
    publish(server, sources[kind], {**FILES, "b.txt": b"another edition"})
    assert "original.tgz holds other files" in refusal(fetch, tmp_path, sources[kind])


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=300)
@given(place=st.integers(0, 300), removed=st.integers(0, 300), added=st.binary(max_size=3))
def test_any_change_to_a_bundle_is_caught(tmp_path_factory, place, removed, added):
    files = {"a.txt": b"some text", "b.txt": b"more"}
    source = {"files": {name: sha256(content) for name, content in files.items()}}
    path = tmp_path_factory.getbasetemp() / "toy.zip"
    write_bundle(files, path)
    whole = path.read_bytes()
    changed = whole[:place] + added + whole[place + removed :]
    path.write_bytes(changed)
    if changed == whole:
        assert read_bundle(path, "toy", source) == files
    else:
        with pytest.raises(InputError, match=r"corpus toy: .*toy\.zip is damaged.*delete it"):
            read_bundle(path, "toy", source)
