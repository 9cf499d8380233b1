#!/usr/bin/env bash
# Checks JavaScript and CSS with Biome, and JavaScript's JSDoc types with tsc.
# `bash .ci/scripts.sh --write` first formats them, and makes Biome's safe fixes.
#
# A file in older-scripts.txt is passed over until it is rewritten. It says so in its first line:
# `// @ts-check` in JavaScript, `/* @check */` in CSS.
set -euo pipefail
cd "$(dirname "$0")/.."
config=$PWD/.ci
PATH="$config/node_modules/.bin:$PATH"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

is_older() {
  grep -qxF "$1" "$config/older-scripts.txt" && ! head -n 1 "$1" | grep -qE '^/[/*] @(ts-)?check\b'
}

lint() {
  biome check --config-path "$config/biome.json" --error-on-warnings --colors off "$@"
}

# tsc reports on whatever is imported, so it reads a copy in which the older files are exempt.
check_types() (
  cd "$1"
  cp "$config/tsconfig.json" .
  tsc --pretty false
)

new=()
mkdir "$scratch/copy"
while IFS= read -r -d '' file; do
  [[ -f $file ]] || continue
  cp --parents "$file" "$scratch/copy"
  if is_older "$file"; then
    sed -i '1i // @ts-nocheck' "$scratch/copy/$file"
  else
    new+=("$file")
  fi
done < <(git ls-files -z --cached --others --exclude-standard '*.js' '*.mjs' '*.d.ts' '*.css')
wait $! # fails if git did

status=0
if ((${#new[@]})); then
  lint "$@" "${new[@]}" || status=1
  check_types "$scratch/copy" || status=1
fi
((status == 0)) || exit 1

# Each check must be able to fail.
must_report() {
  local finding=$1
  shift
  if "$@" >"$scratch/log" 2>&1 || ! grep -q "$finding" "$scratch/log"; then
    cat "$scratch/log" >&2
    echo "A planted fault was not reported as $finding." >&2
    exit 1
  fi
}
mkdir "$scratch/faults"
cd "$scratch/faults"
echo 'export const same = (a, b) => a == b;' >loose.js
echo 'a { colour: red; }' >misspelt.css
must_report noDoubleEquals lint loose.js
must_report noUnknownProperty lint misspelt.css
must_report "implicitly has an 'any' type" check_types .
