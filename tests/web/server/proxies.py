"""A real nginx on loopback, set up as the docs say, or to stand in for a cluster's gateway."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.ports import free_port
from tests.servers import is_listening, wait_until

ROOT = Path(__file__).parents[3]
NGINX = shutil.which("nginx")

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log nginx.log warn;
events {{ worker_connections 4096; }}
http {{
  access_log off;
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
  scgi_temp_path tmp; uwsgi_temp_path tmp;
  {site}
}}
"""

# Like a gateway, it sends no request a second time.
GATEWAY = """
{upstreams}
server {{
  listen 80;
  set $endpoints all;
  {departures}
  location / {{
    proxy_pass http://$endpoints;
    proxy_http_version 1.1;
    proxy_set_header Connection "";
    proxy_next_upstream off;
  }}
}}
"""


def as_documented(folder, replica_ports):
    docs = (ROOT / "docs/operations.md").read_text(encoding="utf-8")
    (recipe,) = re.findall(r"```nginx\n(.*?)```", docs, re.S)
    ports = iter(replica_ports)
    return _nginx(folder, re.sub(r"(?<=127\.0\.0\.1:)\d+", lambda _: str(next(ports)), recipe))


def as_a_gateway(folder, replica_ports):
    upstreams, departures = _upstream("all", replica_ports), ""
    for port in replica_ports:
        if others := set(replica_ports) - {port}:
            upstreams += _upstream(f"without_{port}", others)
            departures += f'if (-f "{folder}/{port}.out") {{ set $endpoints without_{port}; }}'
    return _nginx(folder, GATEWAY.format(upstreams=upstreams, departures=departures))


@contextmanager
def out_of_the_gateway(folder, replica_port):
    """As Kubernetes takes a pod out of the endpoints, from its SIGTERM until the next is ready."""
    sign = folder / f"{replica_port}.out"
    sign.touch()
    yield
    sign.unlink()


def _upstream(name, ports):
    servers = "".join(f"server 127.0.0.1:{port} max_fails=0; " for port in ports)
    return f"upstream {name} {{ {servers} keepalive 32; }}"


@contextmanager
def _nginx(folder, site):
    port = free_port()
    assert site.count("listen 80;") == 1  # or nginx would listen beyond loopback
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
    (folder / "nginx.conf").write_text(CONFIGURATION.format(site=site))
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_listening(port))
            assert process.poll() is None, "nginx refused its configuration."
            yield port
        finally:
            process.terminate()
