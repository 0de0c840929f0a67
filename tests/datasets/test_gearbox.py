"""The loader, on twenty small made-up files and a server on the loopback interface."""

import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pooch
import pytest

from fmlearn.datasets import gearbox as module
from fmlearn.datasets import load_gearbox

FILES = {
    f"/{folder}/{letter}30hz{load}.csv": f"a1,a2,a3,a4\n{load},{broken},0.5,-1\n1,2,3,4\n".encode()
    for broken, (folder, letter) in enumerate([("Healthy", "h"), ("BrokenTooth", "b")])
    for load in range(0, 100, 10)
}
SECOND = "/Healthy/h30hz10.csv"


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Point the loader at a local server, with its own checksums and an empty cache."""
    state = SimpleNamespace(asked=[], fault=None, cache=tmp_path / "cache" / "gearbox")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.asked.append(self.path)
            body, fault = FILES[self.path], state.fault if self.path == SECOND else None
            self.send_response(404 if fault == "404" else 200)
            if fault != "cut off, with no length":
                self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if fault == "corrupt":
                body = body.replace(b"0.5", b"0.6")
            self.wfile.write(body[:-8] if "cut off" in str(fault) else body)

        def log_message(self, *args):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    sums = tmp_path / "sums"
    sums.write_text("".join(f"{hashlib.sha256(b).hexdigest()}  {Path(f).name}\n" for f, b in FILES.items()))
    monkeypatch.setattr(module, "_URL", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(module, "_CHECKSUMS", sums)
    monkeypatch.setattr(pooch, "os_cache", lambda project: tmp_path / "cache")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("FMLEARN_GEARBOX", raising=False)
    yield state
    server.shutdown()
    server.server_close()


def write(folder, inside=None):
    for file, body in FILES.items():
        path = folder / Path(file).name if inside is None else folder / inside / file[1:]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(body)
    return folder


def assert_whole(recordings):
    assert len(recordings) == 20
    for (condition, load), frame in recordings.items():
        assert list(frame) == ["a1", "a2", "a3", "a4"]
        assert frame.to_numpy().tolist() == [[load, condition == "broken", 0.5, -1], [1, 2, 3, 4]]


def test_downloads_once_with_a_progress_bar(site, capsys):
    assert_whole(load_gearbox())
    assert "20/20" in capsys.readouterr().err
    assert_whole(load_gearbox())
    assert site.asked == list(FILES)
    assert capsys.readouterr() == ("", "")
    assert not pooch.get_logger().disabled


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut off", "cut off|checksum"),  # urllib3 notices from version 2 on
        ("cut off, with no length", "checksum"),
        ("corrupt", "checksum"),
        ("404", "404 Not Found"),
    ],
)
def test_a_bad_download_is_never_kept_and_a_retry_resumes(site, fault, cause):
    site.fault = fault
    with pytest.raises(OSError, match=f"h30hz10.csv: .*({cause})"):
        load_gearbox()
    assert [path.name for path in site.cache.iterdir()] == ["h30hz0.csv"]
    site.fault, site.asked = None, []
    assert_whole(load_gearbox())
    assert site.asked == list(FILES)[1:]


def test_offline_says_what_to_do_with_no_traceback_in_jupyter(site, monkeypatch):
    with socket.socket() as deaf, monkeypatch.context() as offline:
        deaf.bind(("127.0.0.1", 0))  # ours, and not listening
        offline.setattr(module, "_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(OSError, match="(?s)offline.*retry.*FMLEARN_GEARBOX.*Lesson 17") as caught:
            load_gearbox()
    assert "\n".join(caught.value._render_traceback_()) == str(caught.value)
    assert caught.value.__suppress_context__
    assert_whole(load_gearbox())


def test_a_cached_file_that_was_damaged_is_fetched_again(site):
    (write(site.cache) / "h30hz10.csv").write_bytes(FILES[SECOND][:-8])
    assert_whole(load_gearbox())
    assert site.asked == [SECOND]


def test_a_cache_that_cannot_be_written_is_named(site):
    site.cache.parent.write_text("a file where the folder should be")
    with pytest.raises(OSError, match="could not be saved.*cache"):
        load_gearbox()


@pytest.mark.parametrize("inside", [None, "", "data"])
def test_a_folder_is_read_flat_or_as_in_the_repository(site, tmp_path, inside):
    assert_whole(load_gearbox(write(tmp_path / "my 齿轮", inside)))
    assert site.asked == []


def test_the_variable_names_a_folder_and_the_argument_overrides_it(site, tmp_path, monkeypatch):
    folder = write(tmp_path / "mine")
    monkeypatch.setenv("FMLEARN_GEARBOX", str(folder))
    assert_whole(load_gearbox())
    monkeypatch.setenv("FMLEARN_GEARBOX", str(tmp_path / "typo"))
    with pytest.raises(OSError, match=r"no folder at .*typo \(named by FMLEARN_GEARBOX\)"):
        load_gearbox()
    assert_whole(load_gearbox(str(folder)))
    assert site.asked == []


def test_every_fault_of_a_folder_is_listed_and_nothing_is_touched(site, tmp_path):
    folder = write(tmp_path / "mine")
    (folder / "b30hz0.csv").unlink()
    (folder / "b30hz90.csv").unlink()
    (folder / "h30hz10.csv").write_bytes(FILES[SECOND].replace(b"\n", b"\r\n"))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(OSError, match=r"Missing: b30hz0.csv, b30hz90.csv.\n.*h30hz10.csv.*line endings"):
        load_gearbox(folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert site.asked == []


def test_the_real_recordings_match_the_shipped_checksums(gearbox):
    recordings = load_gearbox(gearbox)
    assert len(recordings) == 20
    for frame in recordings.values():
        assert list(frame) == ["a1", "a2", "a3", "a4"]
        assert 88_000 < len(frame) < 116_000
        assert frame.notna().all(axis=None)
