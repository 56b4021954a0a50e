"""The files that Toolforge deploys from."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from support.servers import free_port
from support.service import Service

ROOT = Path(__file__).parents[2]
PROCFILE = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())


def test_the_buildpack_finds_one_python_and_one_list_of_packages():
    assert re.fullmatch(r"3\.\d+\n", (ROOT / ".python-version").read_text())
    assert not any((ROOT / name).exists() for name in ("poetry.lock", "uv.lock", "runtime.txt"))


def test_the_procfile_serves_from_a_small_image_with_packed_models(image, models, real_wiki, tmp_path):
    assert sum(path.lstat().st_size for path in image.rglob("*")) < 600e6
    assert not [*image.glob("lib/*/site-packages/torch*"), *image.glob("lib/*/site-packages/transformers*")]

    home, pack = tmp_path / "home", tmp_path / "models.zip"
    variables = {
        "PATH": f"{image / 'bin'}:{os.defpath}",
        "HOME": str(tmp_path / "nowhere"),
        "PORT": str(free_port()),
        "TOOL_DATA_DIR": str(home),
        "CROSSCHECK_MODELS": str(home / "models"),
        "CROSSCHECK_WIKI": real_wiki.api_url,
        "ORT_DISABLE_TELEMETRY": "1",
    }
    subprocess.run(["crosscheck-models", "pack", pack, "--models", models], env=variables, check=True)
    subprocess.run(["crosscheck-models", "install", pack], env=variables, check=True)
    with Service(command=["bash", "-c", PROCFILE["web"]], environment=variables) as service:
        assert f"http://0.0.0.0:{variables['PORT']}/" in service.log
        for path in ("/healthz", "/", "/static/page.js", "/openapi.json", "/metrics"):
            assert service.get(path).ok
        result = service.get("/v1/check", claim="The Kessa Bridge opened in 1913.").json()
        assert result["verdict"] == "REFUTES"
        assert result["evidence"][0]["url"].startswith(real_wiki.url)
        service.process.terminate()
        assert service.process.wait() == 0
    shutil.rmtree(tmp_path)  # two copies of the models, which pytest would keep
