"""The overlays, as kubectl renders them. An API server knows no Gateway, so its schema is npm's."""

import copy
import json
import subprocess
from functools import cache
from pathlib import Path

import pytest
import yaml

CI = Path(__file__).resolve().parent
GATEWAY_API = "gateway.networking.k8s.io/v1"


@cache
def rendered(overlay):
    text = subprocess.check_output(["kubectl", "kustomize", CI.parent / "k8s/overlays" / overlay])
    return {(each["kind"], each["metadata"]["name"]): each for each in yaml.safe_load_all(text)}


def gateway_resources():
    return [each for each in rendered("gateway").values() if each["apiVersion"] == GATEWAY_API]


def complaints(resources, folder):
    """The types know every field's name, and `validate` every value's form."""
    lines = [f'import * as api from "@kubernetes-models/gateway-api/{GATEWAY_API}";']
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
    route = copy.deepcopy(rendered("gateway")["HTTPRoute", "patchwork-doodle"])
    route["spec"]["rules"][-1]["timeouts"] = {field: value}
    assert field in complaints([route], tmp_path)


def test_the_routes_join_the_listeners_and_only_https_reaches_the_service():
    resources = rendered("gateway")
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
    rules = rendered("gateway")["HTTPRoute", "patchwork-doodle"]["spec"]["rules"]
    by_path = {rule["matches"][0]["path"]["value"]: rule for rule in rules}
    assert "backendRefs" not in by_path["/metrics"]


def test_the_ingress_keeps_the_metrics_in():
    resources = rendered("production")
    (rule,) = resources["Ingress", "patchwork-doodle"]["spec"]["rules"]
    services = {each["path"]: each["backend"]["service"]["name"] for each in rule["http"]["paths"]}
    assert "selector" in resources["Service", services["/"]]["spec"]
    assert "selector" not in resources["Service", services["/metrics"]]["spec"]
