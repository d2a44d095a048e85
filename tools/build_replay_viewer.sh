#!/usr/bin/env bash
# The Coworld platform's build hook: rebuilds the viewer bundle in the directory given.
set -euo pipefail

fail() {
  echo "$1" >&2
  exit 2
}

[[ $# -eq 1 && $1 == /* ]] || fail "Usage: $0 ABSOLUTE_OUTPUT_DIRECTORY"
root=$(cd "$(dirname "$0")/.." && pwd -P)
mkdir -p "$1"
out=$(cd "$1" && pwd -P)

# The directory is emptied, so it must not be one that plainly holds something else.
[[ $root/ != "${out%/}"/* && ${HOME:-}/ != "${out%/}"/* && ! -e $out/.git ]] ||
  fail "$out holds a checkout or a home directory. Name a directory for the bundle alone."

cd "$root"
node tools/install.mjs
find "$out" -mindepth 1 -delete
node_modules/.bin/vite build --outDir "$out" --emptyOutDir
