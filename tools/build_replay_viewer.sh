#!/usr/bin/env bash
# The Coworld platform's build hook: rebuilds the viewer bundle in the directory given.
set -euo pipefail

fail() {
  echo "$1" >&2
  exit 2
}

windows_path='^([A-Za-z]:[\\/]|\\\\)'
[[ $# -eq 1 && ($1 == /* || $1 =~ $windows_path) ]] || fail "Usage: $0 ABSOLUTE_OUTPUT_DIRECTORY"
out=$1
if [[ $out =~ $windows_path ]]; then
  # Git Bash has the first, and WSL the second.
  convert=$(command -v cygpath || command -v wslpath) || fail "$out is a Windows path, and this is not Windows."
  out=$("$convert" -u "$out")
fi
root=$(cd "$(dirname "$0")/.." && pwd -P)
mkdir -p "$out"
out=$(cd "$out" && pwd -P)

# The directory is emptied, so it must not be one that plainly holds something else.
[[ $root/ != "${out%/}"/* && ${HOME:-}/ != "${out%/}"/* && ! -e $out/.git ]] ||
  fail "$out holds a checkout or a home directory. Name a directory for the bundle alone."

cd "$root"
npm run --silent setup
find "$out" -mindepth 1 -delete
node_modules/.bin/vite build --outDir "$out" --emptyOutDir
node_modules/.bin/vite build --outDir "$out" --mode standalone
