"""A fork stands in for a new interpreter, and only where it can."""

import os
import subprocess

import psutil
import pytest

from tests import programs as starting


@pytest.fixture(autouse=True)
def _only_where_programs_are_forks(_cold_if_asked):
    if not starting.is_forked(["-m", "p2pdomino"], os.environ, {}):
        pytest.skip("programs start cold here")


def is_fork(*arguments, **env):
    with starting.started(*arguments, env=os.environ | env, stdout=subprocess.DEVNULL) as process:
        return type(process) is not subprocess.Popen


@pytest.mark.parametrize("arguments", ["rules block", "verify nowhere.domino", "--language nl host --help"])
def test_it_prints_and_exits_as_a_new_interpreter_does(arguments, monkeypatch, tmp_path):
    def outcome():
        done = starting.p2pdomino(*arguments.split(), cwd=tmp_path)
        return done.returncode, done.stdout, done.stderr

    forked = outcome()
    monkeypatch.setattr(starting, "FORKS", False)
    assert forked == outcome()


def test_it_is_a_child_with_its_own_chance(programs):
    hosts = [programs.host(name, "spinner", "--players", 2, "--bots", 1) for name in ("ann", "bob")]
    assert [psutil.Process(host.process.pid).ppid() for host in hosts] == [os.getpid()] * 2
    first, second = (host.expect("turn")["view"]["hand"] for host in hosts)
    assert first != second


def test_what_an_interpreter_settles_as_it_starts_needs_a_new_one():
    version = "-m", "p2pdomino", "--version"
    assert is_fork(*version)
    assert not is_fork(*version, PYTHONIOENCODING="cp437")
    assert not is_fork("-c", "pass")


def test_its_clock_can_be_set_forward_while_it_is_frozen(programs, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import atexit, sys, time\n"
        "began = time.monotonic()\n"
        "atexit.register(lambda: print(time.monotonic() - began > 86400, file=sys.stderr))"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    host = programs.host("ann")
    host.freeze()
    host.thaw(after=86400)
    host.interrupt()
    assert (host.finish(), host.errors.split()[-1]) == (0, "True")
