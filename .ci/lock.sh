#!/usr/bin/env bash
# Rewrites the lock files from pyproject.toml. Needs uv. Add --upgrade to move the pins.
set -euo pipefail
cd "$(dirname "$0")/.."

lock=(uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate "$@")
"${lock[@]}" pyproject.toml --all-extras -o requirements.lock
"${lock[@]}" --group test -c requirements.lock -o tests/requirements.lock
"${lock[@]}" --group check -c requirements.lock -c tests/requirements.lock -o .ci/requirements.lock
"${lock[@]}" --group bench -c requirements.lock -c tests/requirements.lock -c .ci/requirements.lock \
  -o bench/requirements.lock
