# Sourced by the other scripts. `ready EXTRAS` makes .venv, and installs into it when pyproject.toml has changed.
root=$(cd "$(dirname "$0")/.." && pwd)
venv=${P2PDOMINO_VENV:-$root/.venv}

new_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    echo "p2pdomino needs Python 3.11 or later." >&2
    return 1
}

ready() {
    stamp=$venv/installed$1
    wanted="$root $(cksum <"$root/pyproject.toml")"
    [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    echo "Setting up $venv; this happens once." >&2
    if [ ! -x "$venv/bin/pip" ]; then
        python=$(new_python)
        "$python" -m venv "$venv" >&2
    fi
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root$1" >&2
    echo "$wanted" >"$stamp"
}
