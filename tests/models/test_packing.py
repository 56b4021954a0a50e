"""`crosscheck-models pack` and `install`."""

import json
import threading
import zipfile
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.errors import ModelsError
from crosscheck.inference.manifest import FORMAT, MANIFEST, ROLES, FileRecord, Manifest, ModelRecord
from crosscheck_models import packs
from crosscheck_models.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def small_models(folder):
    """A folder with the right checksums, whose models do not load."""
    folder.mkdir()
    records = {}
    for role in ROLES:
        file = folder / f"{role}.onnx"
        file.write_text(f"not quite a {role}")
        described = dict.fromkeys(("source", "revision", "recipe", "licence"), "x")
        files = {file.name: FileRecord.of(file)}
        records[role] = ModelRecord(
            **described, labels=[], files=files, probes=[], agreement=1, compared_on=1
        )
    (folder / MANIFEST).write_text(Manifest(format_version=FORMAT, models=records).model_dump_json())
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def small_pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    packs.write_pack(small_models(folder / "models"), folder / "models.zip")
    return folder / "models.zip"


@pytest.fixture
def refusal(tmp_path):
    """Installs over older models, which must stay, and gives the error."""
    (tmp_path / "home").mkdir()
    old = small_models(tmp_path / "home" / "models")
    (old / "reader.weights").write_text("old")
    before = contents(old)

    def install(*arguments):
        result = run("install", *arguments, "--models", old)
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
        assert contents(old) == before
        assert {path.name for path in old.parent.iterdir()} <= {"models", ".models.lock"}
        return result.stderr

    return install


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/latest":
            self.send_response(302)
            self.send_header("Location", "/models.zip")
            self.end_headers()
        elif self.path == "/cut":
            self.send_response(200)
            self.send_header("Content-Length", "1000")
            self.end_headers()
        else:
            super().do_GET()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def url(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_models_travel_by_url_and_replace_older_ones(tmp_path, url, monkeypatch):
    """The real models, which do pass `verify`, make this trip in the test of the Procfile."""
    monkeypatch.setattr(packs, "verify", lambda folder, threads: None)
    models, target = small_models(tmp_path / "built"), small_models(tmp_path / "models")
    (target / "reader.onnx").write_text("older")
    (target / "reader.weights").write_text("older")
    packed = json.loads(run("pack", tmp_path / "models.zip", "--models", models, "--json").stdout)
    result = run("install", f"{url}/latest", "--sha256", packed["sha256"].upper(), "--models", target)
    assert result.exit_code == 0, result.stderr
    installed = [path for path in target.rglob("*") if path.is_file()]
    assert len(installed) == sum(path.is_file() for path in models.rglob("*"))
    for path in installed:
        assert FileRecord.of(path) == FileRecord.of(models / path.relative_to(target))
        assert path.stat().st_mtime_ns <= (target / MANIFEST).stat().st_mtime_ns


def test_packing_is_repeatable_and_prints_the_checksum(small_pack, tmp_path):
    result = run("pack", tmp_path / "again.zip", "--models", small_models(tmp_path / "models"))
    assert result.stdout.split() == [sha256(small_pack.read_bytes()).hexdigest(), str(tmp_path / "again.zip")]


def test_damaged_models_are_not_packed_over_an_older_pack(tmp_path):
    folder = small_models(tmp_path / "models")
    assert "inside the models folder" in run("pack", folder / "a.zip", "--models", folder).stderr
    assert "no folder" in run("pack", tmp_path / "none" / "a.zip", "--models", folder).stderr
    (folder / "ranker.onnx").write_text("changed")
    (tmp_path / "a.zip").write_text("older")
    assert "checksum" in run("pack", tmp_path / "a.zip", "--models", folder).stderr
    assert (tmp_path / "a.zip").read_text() == "older"


def test_models_that_do_not_run_are_not_installed(small_pack, refusal):
    message = refusal(small_pack)
    assert "The reader cannot be loaded by onnxruntime" in message
    assert "build" not in message


def test_the_packs_own_checksum_is_compared(small_pack, refusal):
    assert "does not match --sha256" in refusal(small_pack, "--sha256", "0" * 64)
    assert run("install", small_pack, "--sha256", "").exit_code == 2


def repacked(original, path, change, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(original) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    listing = json.loads(files.pop(packs.CONTENTS))
    change(listing, files)
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, data in {packs.CONTENTS: json.dumps(listing), **files}.items():
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda listing, files: listing.update(format_version=2), "in format 2"),
        (lambda listing, files: listing.update(format_version=float("inf")), "not a whole pack"),
        (lambda listing, files: listing.clear(), "not a whole pack"),
        (lambda listing, files: files.update({"reader.onnx": b"other"}), "reader.onnx does not match"),
        (lambda listing, files: files.pop("tagger.onnx"), "not a whole pack"),
        (lambda listing, files: listing["files"].pop(MANIFEST), "no models in the pack"),
    ],
)
def test_an_altered_pack_is_refused(small_pack, tmp_path, refusal, change, message):
    assert message in refusal(repacked(small_pack, tmp_path / "altered.zip", change))


@pytest.mark.parametrize("name", ["../out", "reader/../../out", "{home}/out"])
def test_no_file_lands_outside_the_folder(small_pack, tmp_path, refusal, name):
    def add(listing, files):
        leading_out = name.format(home=tmp_path / "home")
        files[leading_out], listing["files"][leading_out] = files[MANIFEST], listing["files"][MANIFEST]

    assert "not a whole pack" in refusal(repacked(small_pack, tmp_path / "altered.zip", add))


def test_size_is_limited(small_pack, tmp_path, refusal, url, monkeypatch):
    compressed = repacked(small_pack, tmp_path / "models.zip", lambda *_: None, zipfile.ZIP_DEFLATED)
    assert "not a whole pack" in refusal(compressed)
    monkeypatch.setattr(packs, "MAX_PACK_BYTES", 100)
    assert "holds more than" in refusal(small_pack)
    assert "larger than" in refusal(f"{url}/models.zip")


def test_a_source_that_is_no_pack_is_refused(tmp_path, refusal, url):
    assert "There is no file" in refusal(tmp_path / "none.zip")
    assert "not a whole pack" in refusal(f"{url}/")
    assert "the connection failed" in refusal(f"{url}/cut")
    assert "not a URL" in refusal("http://")
    message = refusal(f"{url}/none.zip?token=secret")
    assert "HTTP 404" in message
    assert "secret" not in message


@given(data=st.data())
def test_any_damage_is_explained(small_pack, tmp_path_factory, data):
    whole = small_pack.read_bytes()
    start = data.draw(st.integers(0, len(whole) - 1))
    end = start + data.draw(st.sampled_from([1, 1, 2, 4, 100, len(whole)]))
    folder = tmp_path_factory.mktemp("damaged")
    (folder / "pack").write_bytes(whole[:start] + data.draw(st.binary(max_size=4)) + whole[end:])
    with pytest.raises(ModelsError, match="Nothing was changed"):
        packs.install_pack(str(folder / "pack"), folder / "models", None, 1)
    assert not (folder / "models").exists()
