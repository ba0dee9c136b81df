#!/bin/sh
# Sets up Python (3.11 or later) outside the checkout, then generates, trains and exports. See --help.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
export TABLESIGHT_CACHE="${TABLESIGHT_CACHE:-$HOME/.cache/tablesight}"
venv="$TABLESIGHT_CACHE/venv"

if ! cmp -s "$here/requirements.txt" "$venv/requirements.txt"; then
  "${PYTHON:-python3}" -m venv "$venv"
  "$venv/bin/pip" install --quiet --requirement "$here/requirements.txt"
  cp "$here/requirements.txt" "$venv/requirements.txt"
fi

export ORT_DISABLE_TELEMETRY=1
export PYTHONPYCACHEPREFIX="$TABLESIGHT_CACHE/pyc" NUMBA_CACHE_DIR="$TABLESIGHT_CACHE/numba"
# Work is spread over processes, so libraries must not start threads of their own as well.
export OMP_WAIT_POLICY=PASSIVE OPENBLAS_NUM_THREADS=1 OPENCV_FOR_THREADS_NUM=1
# Without these, glibc hands every large tensor back to the system and faults it in again.
export MALLOC_MMAP_THRESHOLD_=2000000000 MALLOC_TRIM_THRESHOLD_=2000000000
exec "$venv/bin/python" "$here/train.py" "$@"
