# Sourced by the other scripts. Finds a Python that is new enough; `ready EXTRAS` sets up the venv.
root=$(cd "$(dirname "$0")/.." && pwd)
venv=${P2PDOMINO_VENV:-$root/.venv}

new_python() {
    for python in "$venv/bin/python" python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    echo "p2pdomino needs Python 3.11 or later." >&2
    return 1
}
python=$(new_python)

ready() {
    "$python" "$root/scripts/checkout.py" "$1"
}
