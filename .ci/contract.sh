#!/usr/bin/env bash
# Lints the spec, and fails on a change that would break a program written against the last release.
# When a version is released, copy openapi.yaml over .ci/released-openapi.yaml.
set -euo pipefail

redocly lint --config .ci/redocly.yaml openapi.yaml
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Redocly calls any new `anyOf` a break, even one that keeps the old type as a choice. So it is shown
# `Patch` for `PatchInput`, which is `Patch` or rows. tests/contract checks that only requests use it.
sed "s|schemas/PatchInput'|schemas/Patch'|" openapi.yaml >"$scratch/narrowed.yaml"
redocly diff --fail-on major .ci/released-openapi.yaml "$scratch/narrowed.yaml"

# The check must be able to fail.
sed 's/empty_cells/white_cells/' .ci/released-openapi.yaml >"$scratch/renamed.yaml"
if redocly diff --fail-on major .ci/released-openapi.yaml "$scratch/renamed.yaml" >"$scratch/log" 2>&1; then
  echo "A renamed field was not seen as a breaking change." >&2
  exit 1
fi
grep -q empty_cells "$scratch/log"
