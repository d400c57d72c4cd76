#!/bin/sh
# Lints and type-checks the exporter. The tools are installed once, outside the repository.
set -eu
cd "$(dirname "$0")"

tools="${XDG_CACHE_HOME:-$HOME/.cache}/rig3d/python-tools"
if ! cmp -s requirements-dev.txt "$tools/installed.txt"; then
  python3 -m venv --clear "$tools"
  "$tools/bin/pip" install --quiet --disable-pip-version-check -r requirements-dev.txt
  cp requirements-dev.txt "$tools/installed.txt"
fi

"$tools/bin/ruff" check --config pyproject.toml . ../test/external/blender
"$tools/bin/ruff" format --check --config pyproject.toml . ../test/external/blender
"$tools/bin/mypy"
