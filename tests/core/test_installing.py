"""Installed outside the checkout, as a user does and as Toolforge does, the package checks a claim."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile
from configparser import ConfigParser
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support.mediawiki import MediaWiki
from support.servers import free_port
from support.service import Service

from crosscheck.sources.sample import SAMPLE_DUMP

ROOT = Path(__file__).parents[2]
SETUP = ConfigParser()
SETUP.read(ROOT / "setup.cfg")
WRONG = "The Kessa Bridge opened in 1913."


def pip(*arguments, environment=None, cwd=None):
    command = [sys.executable, "-m", "pip", *(["--python", environment] if environment else []), *arguments]
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def variables_of(environment, models):
    nowhere = str(environment / "nowhere")
    return {"PATH": f"{environment / 'bin'}:{os.defpath}", "HOME": nowhere, "CROSSCHECK_MODELS": str(models)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installing")
    yield folder
    shutil.rmtree(folder)  # environments and copies of the models, which pytest would keep


@pytest.fixture(scope="module")
def repository(folder):
    """The working tree, as a commit."""
    ignored = [line.strip("/") for line in (ROOT / ".gitignore").read_text().split()]
    copy = shutil.copytree(ROOT, folder / "repository", ignore=shutil.ignore_patterns(".git", *ignored))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@wiki.example", "-c", "commit.gpgsign=false"]
    for step in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "Copy"]):
        subprocess.run([*git, *step], cwd=copy, check=True)
    return copy


@pytest.fixture(scope="module")
def wheel(repository, folder):
    """Built from the git URL, as installing that does."""
    pip("wheel", "--no-deps", "--wheel-dir", folder, f"git+file://{repository}")
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def plain(wheel, folder):
    """A fresh environment with the wheel, no extras, and the newest dependencies that it allows."""
    venv.create(folder / "plain", symlinks=True)
    pip("install", "--no-compile", wheel, environment=folder / "plain")
    return folder / "plain"


@pytest.fixture(scope="module")
def image(plain, repository, folder):
    """What Toolforge builds from requirements.txt. It starts from `plain`, which spares pip most of it."""
    shutil.copytree(plain / "lib", folder / "image" / "lib", copy_function=os.link)
    venv.create(folder / "image", symlinks=True)
    pip("install", "--no-compile", "-r", "requirements.txt", environment=folder / "image", cwd=repository)
    return folder / "image"


def test_the_wheel_holds_every_file_of_the_packages(wheel, repository):
    wanted = {
        f"{name}/{file.relative_to(repository / source)}"
        for name, source in re.findall(r"(\S+) = (\S+)", SETUP["options"]["package_dir"])
        for file in (repository / source).rglob("*")
        if file.is_file()
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == wanted


def test_a_plain_install_checks_a_claim_that_needs_the_reader(plain, models, folder):
    def run(*command):
        done = subprocess.run(command, cwd=folder, env=variables_of(plain, models), capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    result = json.loads(run("crosscheck", "check", "--json", WRONG))
    assert result["alarm"]
    assert result["evidence"][0]["probabilities"]
    for command in ("crosscheck-bot", "crosscheck-service", "crosscheck-models"):
        assert b"Usage" in run(command, "--help")


def test_every_dependency_has_a_range_that_holds_its_pin():
    lines = re.findall(r"^(\S+)==(\S+)", (ROOT / "requirements.txt").read_text(), re.M)
    pins = {canonicalize_name(name): pin for name, pin in lines}
    groups = {"plain": SETUP["options"]["install_requires"], **SETUP["options.extras_require"]}
    for group, listed in groups.items():
        for wanted in map(Requirement, listed.split()):
            assert {each.operator for each in wanted.specifier} in ({">=", "<"}, {"=="}), wanted
            if group in ("plain", "celery", "mariadb"):
                assert pins[canonicalize_name(wanted.name)] in wanted.specifier, wanted


def test_the_procfile_serves_from_a_small_image_with_packed_models(image, models, folder):
    assert sum(path.lstat().st_size for path in image.rglob("*")) < 500e6  # without bytecode
    assert not [*image.glob("lib/*/site-packages/torch*"), *image.glob("lib/*/site-packages/transformers*")]

    home, pack, port = folder / "home", folder / "models.zip", free_port()
    variables = variables_of(image, home / "models") | {"PORT": str(port), "TOOL_DATA_DIR": str(home)}
    subprocess.run(["crosscheck-models", "pack", pack, "--models", models], env=variables, check=True)
    subprocess.run(["crosscheck-models", "install", pack], env=variables, check=True)
    web = re.search(r"^web: (.*)", (ROOT / "Procfile").read_text(), re.M)[1]
    (folder / "wiki").mkdir()
    with MediaWiki(folder / "wiki") as wiki:
        wiki.import_dump(SAMPLE_DUMP.read_bytes())
        variables["CROSSCHECK_WIKI"] = wiki.api_url
        with Service(command=["bash", "-c", web], environment=variables) as service:
            assert f"http://0.0.0.0:{port}/" in service.log
            for path in ("/healthz", "/", "/static/page.js", "/openapi.json", "/metrics"):
                assert service.get(path).ok
            result = service.get("/v1/check", claim=WRONG).json()
            assert result["verdict"] == "REFUTES"
            assert result["evidence"][0]["url"].startswith(wiki.url)
            service.process.terminate()
            assert service.process.wait() == 0
