"""Downloads, against a server on loopback."""

import hashlib
import io
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from ser_transfer.core.errors import UserError
from ser_transfer.corpora import Library, download
from tests.corpora.libraries import option


def archive(*names):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as contents:
        for name in names:
            contents.writestr(zipfile.ZipInfo(name), b"audio")
    return buffer.getvalue()


RELEASE = archive("emodb/wav/03a01Fa.wav", "emodb/wav/08a01Wa.wav")
MD5 = hashlib.md5(RELEASE).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.server.agent = self.headers["User-Agent"]
        self.send_response(self.server.faults.pop() if self.server.faults else self.server.status)
        self.send_header("Retry-After", "7")
        self.send_header("Content-Length", str(len(self.server.body) + self.server.withheld))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.faults, server.pauses = [], []
        monkeypatch.setattr(download, "time", SimpleNamespace(sleep=server.pauses.append))
        server.body, server.status, server.withheld, server.requests = RELEASE, 200, 0, 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def corpora(server, tmp_path):
    def corpora(roots=None, **check):
        address = {"url": f"http://127.0.0.1:{server.server_port}/a.zip", "megabytes": 1, **check}
        emodb = option("corpus", "emodb").clone(download=address)
        return Library(tmp_path / "data", roots or {}, tmp_path, ["emodb"], lambda _: emodb)

    return corpora


def test_parallel_jobs_download_once_and_say_where_to(corpora, server, tmp_path, capsys):
    corpora().require(["emodb"])
    assert (corpora().status("emodb"), server.requests) == ("downloads on first use (1 MB)", 0)
    jobs = [corpora(md5=MD5) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda job: len(job.load(["emodb"])), jobs)) == [2] * 4
    assert (corpora().status("emodb"), server.requests) == ("present", 1)
    assert f"1 MB, CC BY 4.0) into {tmp_path / 'data' / 'emodb'}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("fault", "check"),
    [
        ({"status": 404}, {}),
        ({"withheld": 100}, {}),
        ({"body": b"<html>Sign in</html>"}, {}),
        ({"body": archive("README")}, {}),
        ({"body": archive("03a01Fa.wav")}, {"md5": MD5}),
        ({"body": archive("03a01Fa.wav")}, {"files": 2}),
    ],
    ids=["not found", "cut off", "no archive", "no audio", "wrong checksum", "too few files"],
)
def test_a_failure_leaves_nothing_and_a_retry_succeeds(corpora, server, tmp_path, fault, check):
    vars(server).update(fault)
    with pytest.raises(UserError, match=r"a\.zip yourself and unpack it into .*emodb"):
        corpora(**check).load(["emodb"])
    assert {path.name for path in (tmp_path / "data").iterdir()} <= {".emodb.lock"}
    vars(server).update(body=RELEASE, status=200, withheld=0)
    assert len(corpora(**check).load(["emodb"])) == 2


def test_an_empty_folder_and_a_killed_download_are_no_obstacle(corpora, tmp_path):
    for folder in ("emodb", ".emodb.partial/release"):
        (tmp_path / "data" / folder).mkdir(parents=True)
    (tmp_path / "data" / ".emodb.partial" / "release" / "10a01Wa.wav").touch()
    assert len(corpora().load(["emodb"])) == 2


def test_an_archive_stays_inside_its_folder(corpora, server, tmp_path):
    server.body = archive("../../../03a01Fa.wav", str(tmp_path / "08a01Wa.wav"))
    corpora().load(["emodb"])
    inside = [path.is_relative_to(tmp_path / "data" / "emodb") for path in tmp_path.rglob("*.wav")]
    assert inside == [True, True]


def test_a_chosen_root_or_a_folder_in_use_is_never_downloaded_into(corpora, server, tmp_path):
    with pytest.raises(UserError, match="typo is absent"):
        corpora({"emodb": tmp_path / "typo"}).load(["emodb"])
    (tmp_path / "data" / "emodb").mkdir(parents=True)
    (tmp_path / "data" / "emodb" / "emodb.zip").touch()
    with pytest.raises(UserError, match="holds no audio"):
        corpora().load(["emodb"])
    assert server.requests == 0


def test_a_speaker_table_may_wait_for_the_download(server, tmp_path):
    server.body = archive("KCL/ReadText/HC/ID22hc_0_0_0.wav", "KCL/ReadText/PD/ID02_pd_2_0_0.wav")
    download = {"url": f"http://127.0.0.1:{server.server_port}/a.zip", "megabytes": 1}
    corpus = option("corpus", "mdvr_kcl").clone(download=download)
    (tmp_path / "mdvr_kcl").mkdir()
    (tmp_path / "mdvr_kcl" / "speakers.csv").write_text("speaker,sex\nID02,m\nID22,f\n")
    table = Library(tmp_path, {}, tmp_path, ["mdvr_kcl"], lambda _: corpus).load(["mdvr_kcl:male"])
    assert table[["speaker", "label"]].to_numpy().tolist() == [["ID02", "ill"]]


def test_a_download_names_the_tool_and_waits_out_a_busy_server(server, corpora):
    server.faults = [503, 429]
    assert len(corpora(md5=MD5).load(["emodb"])) == 2
    assert server.agent.startswith("ser_transfer/0.")
    assert server.pauses == [7, 7]


@pytest.mark.parametrize(("status", "withheld", "requests"), [(200, 9, 4), (404, 0, 1)])
def test_only_what_may_pass_is_tried_again(server, corpora, status, withheld, requests):
    server.status, server.withheld = status, withheld
    with pytest.raises(UserError, match="Could not download"):
        corpora(md5=MD5).load(["emodb"])
    assert server.requests == requests
