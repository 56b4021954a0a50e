"""toolforge.yaml and the Procfile, against the platform's rules."""

import json
import re
import shlex
from importlib.metadata import entry_points
from pathlib import Path

import jsonschema
import pytest
import yaml

ROOT = Path(__file__).parents[2]
SCHEMA = ROOT.parent / "shared" / "toolforge" / "tool-config.schema.json"
PROCFILE = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())

RUN_KEYS = {"command", "cpu", "memory", "mount", "emails", "filelog", "filelog_stdout", "filelog_stderr"}
KEYS_BY_TYPE = {
    "continuous": {
        "port",
        "port_protocol",
        "publish",
        "replicas",
        "health_check_http",
        "health_check_script",
    },
    "scheduled": {"schedule", "retry", "timeout"},
}
SCHEDULE = re.compile(r"@(hourly|daily|weekly|monthly|yearly)|[\d*/,-]+( [\d*/,-]+){4}")


@pytest.fixture
def config():
    return yaml.safe_load((ROOT / "toolforge.yaml").read_text())


def gibibytes(memory):
    number, unit = re.fullmatch(r"(\d+)(Mi|Gi)", memory).groups()
    return int(number) / (1024 if unit == "Mi" else 1)


def check_rules(config):
    """What Toolforge's server demands, or drops without a word, beyond its schema."""
    assert config.keys() == {"config_version", "components"}
    assert config["config_version"] == "v1beta1"
    components = config["components"]
    for name, component in components.items():
        assert re.fullmatch(r"[a-z0-9.-]{1,52}", name)
        assert component.keys() == {"component_type", "build", "run"}
        build, run = component["build"], component["run"]
        assert build.keys() in ({"repository", "ref"}, {"reuse_from"})
        assert "repository" in components.get(build.get("reuse_from", name), {}).get("build", {})
        assert run.keys() <= RUN_KEYS | KEYS_BY_TYPE[component["component_type"]]
        assert run["command"] in PROCFILE
        assert isinstance(run["cpu"], str)
        assert float(run["cpu"]) <= 3
        assert gibibytes(run["memory"]) <= 6
        assert "port" in run or not run.keys() & {"publish", "health_check_http"}
        assert not run.keys() >= {"health_check_http", "health_check_script"}
        assert not run.get("health_check_script", "").startswith("launcher")  # Toolforge adds that
        assert run.get("mount") == "all" or not run.get("filelog")
        assert component["component_type"] != "scheduled" or SCHEDULE.fullmatch(run.get("schedule", ""))
    runs = [component["run"] for component in components.values()]
    assert [run["publish"] for run in runs if "publish" in run] == ["/"]
    assert sum(gibibytes(run["memory"]) * run.get("replicas", 1) for run in runs) <= 8
    assert sum("repository" in each["build"] for each in components.values()) == 1  # one image fits the quota


def test_toolforge_yaml_is_valid(config):
    check_rules(config)
    # The schema has another licence, so it is not part of this repository.
    if SCHEMA.exists():
        jsonschema.validate(config, json.loads(SCHEMA.read_text()))
    web = config["components"]["web"]["run"]
    assert (web["health_check_http"], web["mount"]) == ("/healthz", "all")


def test_every_command_parses(config):
    scripts = [each["run"].get("health_check_script") for each in config["components"].values()]
    for line in filter(None, [*PROCFILE.values(), *scripts]):
        program, *arguments = shlex.split(line.replace("$PORT", "8000"))
        command = entry_points(group="console_scripts")[program].load()
        if hasattr(command, "commands"):
            command = command.commands[arguments.pop(0)]
        assert command.make_context(program, arguments).args == []
