#!/bin/sh
# Installs the newest Blender as a Python module, once, outside the repository, and prints the path
# of the Python that has it. The exporter's tests run in it when RIG3D_BPY_PYTHON is that path.
set -eu
cd "$(dirname "$0")"

version=3.13
folder="${XDG_CACHE_HOME:-$HOME/.cache}/rig3d/bpy"
python="$folder/python/bin/python"

# Debian 12 has no Python this new. micromamba gets it from conda-forge. uv, which pip can install,
# uses the one on the machine or else downloads one.
install_python() {
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$folder/python" --override-channels \
      --channel conda-forge "python=$version" pip
  else
    python3 -m venv "$folder/uv"
    "$folder/uv/bin/pip" install --quiet --disable-pip-version-check uv==0.13.8
    "$folder/uv/bin/uv" venv --quiet --no-project --python "$version" "$folder/python"
    "$python" -m ensurepip
  fi
}

if ! cmp -s requirements-bpy.txt "$folder/installed.txt"; then
  rm -rf "$folder"
  install_python
  "$python" -m pip install --quiet --disable-pip-version-check --root-user-action ignore \
    --no-cache-dir -r requirements-bpy.txt
  "$python" -c "import bpy"
  cp requirements-bpy.txt "$folder/installed.txt"
fi >&2

echo "$python"
