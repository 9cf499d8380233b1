"""The overlay, as kubectl renders it. An API server knows no Gateway, so its schema is npm's."""

import copy
import json
import subprocess
from functools import cache
from pathlib import Path

import pytest
import yaml

from patchwork_doodle.web.server.connections import IDLE_SECONDS, LAST_REQUEST_SECONDS, STOP_SECONDS

CI = Path(__file__).resolve().parent
GATEWAY_API = "gateway.networking.k8s.io/v1"


@cache
def rendered():
    text = subprocess.check_output(["kubectl", "kustomize", CI.parent / "k8s/overlays/gateway"])
    return {(each["kind"], each["metadata"]["name"]): each for each in yaml.safe_load_all(text)}


def gateway_resources():
    return [each for each in rendered().values() if each["apiVersion"] == GATEWAY_API]


def complaints(resources, folder, package="gateway-api"):
    """The types know every field's name, and `validate` every value's form."""
    lines = [f'import * as api from "@kubernetes-models/{package}/{resources[0]["apiVersion"]}";']
    for each in resources:
        fields = json.dumps({"metadata": each["metadata"], "spec": each["spec"]})
        lines.append(f"new api.{each['kind']}({fields}).validate();")
    (folder / "node_modules").symlink_to(CI / "node_modules")
    (folder / "resources.mts").write_text("\n".join(lines))
    compile_it = ["tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "resources.mts"]
    for command in (compile_it, ["node", "resources.mjs"]):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            return done.stdout + done.stderr
    return None


def test_the_gateway_and_its_routes_fit_their_schemas(tmp_path):
    resources = gateway_resources()
    assert [each["kind"] for each in resources] == ["Gateway", "HTTPRoute", "HTTPRoute"]
    assert complaints(resources, tmp_path) is None


@pytest.mark.parametrize(("field", "value"), [("request", "3 minutes"), ("reqest", "180s")])
def test_a_wrong_value_or_a_misspelt_field_is_seen(tmp_path, field, value):
    route = copy.deepcopy(rendered()["HTTPRoute", "patchwork-doodle"])
    route["spec"]["rules"][-1]["timeouts"] = {field: value}
    assert field in complaints([route], tmp_path)


def test_the_routes_join_the_listeners_and_only_https_reaches_the_service():
    resources = rendered()
    gateway, *routes = gateway_resources()
    protocols = {each["name"]: each["protocol"] for each in gateway["spec"]["listeners"]}
    served = []
    for route in routes:
        (parent,) = route["spec"]["parentRefs"]
        assert parent["name"] == gateway["metadata"]["name"]
        protocol = protocols[parent["sectionName"]]
        for rule in route["spec"]["rules"]:
            for backend in rule.get("backendRefs", []):
                (port,) = resources["Service", backend["name"]]["spec"]["ports"]
                assert backend["port"] == port["port"]
                served.append((protocol, rule["matches"][0]["path"]["value"]))
    assert served == [("HTTPS", "/")]


def test_the_gateway_keeps_the_metrics_in():
    rules = rendered()["HTTPRoute", "patchwork-doodle"]["spec"]["rules"]
    by_path = {rule["matches"][0]["path"]["value"]: rule for rule in rules}
    assert "backendRefs" not in by_path["/metrics"]


def test_envoy_gives_up_an_idle_connection_before_the_service_does(tmp_path):
    policy = rendered()["BackendTrafficPolicy", "patchwork-doodle"]
    assert complaints([policy], tmp_path, "envoy-gateway") is None
    (target,) = policy["spec"]["targetRefs"]
    assert rendered()[target["kind"], target["name"]]["spec"]["rules"][-1]["backendRefs"]
    idle = policy["spec"]["timeout"]["http"]["connectionIdleTimeout"]
    assert 0 < int(idle.removesuffix("s")) < IDLE_SECONDS


def test_a_pod_has_time_to_drain_and_finish_its_requests():
    pod = rendered()["Deployment", "patchwork-doodle"]["spec"]["template"]["spec"]
    settings = {each["name"]: each.get("value") for each in pod["containers"][0]["env"]}
    needed = int(settings["PATCHWORK_DRAIN_SECONDS"]) + LAST_REQUEST_SECONDS + STOP_SECONDS
    assert needed < pod["terminationGracePeriodSeconds"]
