#!/bin/sh
# Installs a wheel, and then the last commit from its git URL, each outside the checkout. Both must speak Dutch.
# Usage: scripts/check_installs.sh PYTHON, where PYTHON has pip and p2pdomino's dependencies.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
python=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

speaks_dutch() {
    "$python" -m pip install --quiet --disable-pip-version-check --no-deps --target "$1" "$2"
    (
        cd "$1"
        "$python" -c 'import os, p2pdomino; assert os.path.samefile(p2pdomino.__path__[0], "p2pdomino")'
        "$python" -m p2pdomino --language nl rules classic | grep -q "Je speelt met 28 stenen"
    )
    echo "The install from $1 speaks Dutch."
}

"$python" -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir built "$root"
speaks_dutch wheel built/*.whl
if [ -e "$root/.git" ]; then
    speaks_dutch git "git+file://$root"
fi
