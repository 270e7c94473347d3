#!/usr/bin/env bash
# Link the whyodd that runs the workflow, from a checkout or a wheel, and install its libraries as the lock file pins them.
set -euo pipefail

python=$CONDA_PREFIX/bin/python
unset PYTHONPATH
ln -s "$WHYODD_PACKAGE" "$WHYODD_METADATA" "$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')"
"$python" -m pip show --quiet whyodd # so that the next line takes only its requirements from the index
"$python" -m pip install --quiet --constraint "$WHYODD_HOME/requirements.lock" whyodd
