"""Builds scripts, and runs each side in a process of its own with stand-ins for Java's natives."""

import builtins
import json
import os
import pickle
import sys
import tempfile
import traceback
from multiprocessing import Pipe
from types import ModuleType, SimpleNamespace
from typing import NamedTuple

# Loaded before any fork, so that each process need not compile them again.
import cleave_runtime.crossing.enclave  # noqa: F401
import cleave_runtime.outside.launch  # noqa: F401
import cleave_runtime.tracker.helpers  # noqa: F401
from cleave_build import main as build
from cleave_runtime import main as runtime


class Run(NamedTuple):
    status: int
    out: str
    err: str
    events: str = ""


class Script:
    """The files of a program, of which the first is the main one. One string is `app.py`."""

    def __init__(self, files):
        self.files = {"app.py": files} if isinstance(files, str | bytes) else files
        self.front_end = build.start(SimpleNamespace(read=self._read, list=self._list))
        main = next(iter(self.files))
        self.outline = json.loads(self.front_end.outline(json.dumps({"main": main})))

    def _read(self, path):
        data = self.files.get(path)
        data = data.encode() if isinstance(data, str) else data
        return None if data is None else data.decode("latin-1")

    def _list(self, folder):
        prefix = "" if folder == "." else folder.rstrip("/") + "/"
        names = {
            path[len(prefix) :].split("/")[0] for path in self.files if path.startswith(prefix)
        }
        return "\n".join(sorted(names)) or None

    def emit(self, mode, plan=None, both=()):
        assert self.outline["errors"] == []
        plan = plan or simple_plan(self.outline, mode, both)
        return json.loads(self.front_end.emit(json.dumps(plan)))

    def run(self, mode="split", argv=(), plan=None, both=()):
        bundles = self.emit(mode, plan, both)
        return forked(lambda: _run(bundles, mode, list(argv)))


def simple_plan(outline, mode, both=()):
    """A planner without flows: a unit is inside if it uses the API or names a secret variable."""
    units = outline["units"]
    secret = {v for unit in units for v in unit["declaredSecret"] + unit["named"]}
    names = [{v for v, _ in unit["reads"] + unit["writes"]} for unit in units]
    inside = [
        bool(unit["secrets"] or unit["declassifies"] or unit["marked"] or named & secret)
        for unit, named in zip(units, names, strict=True)
    ]
    written = {v for unit in units for v, _ in unit["writes"]}
    owned = {v for unit, it in zip(units, inside, strict=True) if it for v, _ in unit["writes"]}
    placed, homes = [], {}
    for unit, is_inside in zip(units, inside, strict=True):
        is_inside = is_inside or bool(owned & {*unit["defines"]} and unit["kind"] == "statement")
        is_constant = unit["pure"] and not written & {*unit["defines"]}
        is_shared = unit["kind"] == "link" or unit["data"] or unit["name"] in both or is_constant
        side = "trusted" if is_inside else "untrusted"
        placed.append({"side": side, "host": not is_inside, "enclave": is_inside or is_shared})
        is_own = unit["kind"] == "statement" and (is_inside or not is_shared)
        for variable in unit["defines"]:
            homes[variable] = "both" if not is_own else "enclave" if is_inside else "host"
    used = {
        side: {v for named, it in zip(names, placed, strict=True) if it[side] for v in named}
        for side in ("host", "enclave")
    }
    for unit, it in zip(units, placed, strict=True):
        other = used["host" if it["enclave"] else "enclave"]
        is_named = bool(unit["name"] and other & {*unit["defines"]})
        it["called"] = it["host"] != it["enclave"] and is_named
    variables = []
    for number in range(len(outline["variables"])):
        home = homes.get(number, "enclave" if number in owned else "host")
        fetched = home != "both" and number in used["host" if home == "enclave" else "enclave"]
        variables.append(
            {"home": home, "secret": number in secret, "fetched": fetched, "stable": False}
        )
    plan = {"mode": mode, "units": placed, "variables": variables}
    for side in used:
        members = (unit["members"] for unit, it in zip(units, placed, strict=True) if it[side])
        plan[side + "Members"] = sorted({name for each in members for name in each})
    return plan


def forked(action):
    """Returns what `action` returns in a child process, whose changes to modules are then gone."""
    ours, theirs = Pipe()
    if (child := os.fork()) == 0:
        try:
            outcome = (True, action())
        except BaseException:
            outcome = (False, traceback.format_exc())
        theirs.send_bytes(pickle.dumps(outcome))
        os._exit(0)
    theirs.close()
    succeeded, result = pickle.loads(ours.recv_bytes())
    os.waitpid(child, 0)
    assert succeeded, result
    return result


def start(role, bundle, cross=None, write=lambda number, text: None, argv=()):
    natives = SimpleNamespace(role=role, bundle=bundle, argv=argv, cross=cross, write=write)
    return runtime.start(natives)


class Channel:
    """One end of the wall. While it waits for a reply, it serves the other end's requests."""

    def __init__(self, connection):
        self.connection = connection
        self.side = None

    def cross(self, tape):
        self.connection.send(("request", tape))
        return self.wait()

    def wait(self):
        while True:
            kind, tape = self.connection.recv()
            if kind == "reply":
                return tape.decode("latin-1")
            if kind == "request":
                self.connection.send(("reply", self.side.serve(tape.decode("latin-1"))))
            elif kind == "exit":
                self.connection.send(None)
                os._exit(0)
            elif child := os.fork():
                os.waitpid(child, 0)

    def isolated(self, action):
        """Runs on copies of both sides, so that one case's marks cannot stop the next."""
        self.connection.send(("fork", None))
        isolated(action)
        self.connection.send(("exit", None))
        self.connection.recv()


def isolated(action):
    sys.stdout.flush()
    forked(lambda: (action(), sys.stdout.flush()))


def _run(bundles, mode, argv):
    files = {number: tempfile.TemporaryFile("a+b", buffering=0) for number in (1, 2)}

    def write(number, text):
        files[number].write(text.encode())

    if mode == "split":
        outside, inside = map(Channel, Pipe())
        if os.fork() == 0:
            try:
                outside.connection.close()
                inside.side = start("enclave", bundles["enclave"], inside.cross, write, argv)
                inside.wait()
            finally:
                os._exit(0)
        inside.connection.close()
        builtins.isolated = outside.isolated
        side = outside.side = start("host", bundles["host"], outside.cross, write, argv)
    else:
        builtins.isolated = isolated
        side = start(mode, bundles["whole"], None, write, argv)
    status = side.main()
    texts = [os.pread(file.fileno(), 1 << 24, 0).decode() for file in files.values()]
    return Run(status, *texts, side.events())


def unsplit(source, isolated=isolated):
    """What CPython itself prints for a script of one file."""

    def run():
        api = sys.modules["cleave"] = ModuleType("cleave")
        api.secret = api.declassify = api.trusted = lambda value: value
        api.LeakError = type("LeakError", (Exception,), {})
        builtins.isolated, sys.argv = isolated, ["app.py"]
        main = sys.modules["__main__"] = ModuleType("__main__")
        with tempfile.TemporaryFile("a+") as sys.stdout:
            sys.stderr = sys.stdout
            exec(compile(source, "app.py", "exec"), vars(main))
            sys.stdout.seek(0)
            return sys.stdout.read()

    return forked(run)
