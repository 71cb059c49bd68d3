"""Runs a script on this machine by TOSCA's conventions. For another machine, this file is sent there."""
import base64
import codecs
import io
import json
import os
import re
import shutil
import signal
import subprocess
import tarfile
import tempfile
import time
from pathlib import Path

INHERITED = ("PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "TZ", "TMPDIR")

# In TOSCA 1.x, outputs are exported variables. These run a script, and then print the environment.
EXPORTERS = {
    "bash": """exec 197>&1 1>&2
tosca_report() { ((BASH_SUBSHELL != ${1-0})) || env -0 >&197; }
exit() { local tosca_status=${1-$?}; tosca_report; builtin exit "$tosca_status"; }
trap tosca_report EXIT
shopt -s expand_aliases
alias exec='exec $(tosca_report 1)'
. "$0"
exit""",
    "python": """import os, runpy, sys
del sys.argv[0]
sys.path[0], report = os.path.dirname(sys.argv[0]), os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
def tell(pid=os.getpid()):
    if os.getpid() != pid:
        return
    report.write(b"".join(name + b"=" + value + b"\\0" for name, value in os.environb.items()))
    report.flush()
if hasattr(sys, "addaudithook"):
    sys.addaudithook(lambda event, _: event == "os.exec" and tell())
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
finally:
    tell()""",
}


class Failure(Exception):
    """An operation has not succeeded."""


def execute(command, cwd, env, log, timeout, capture=False):
    """Give a command's status, what it printed, and its process group. No pipe is used, as a service would hold it open."""
    with open(log, "ab") as logged, tempfile.TemporaryFile() as printed:
        process = subprocess.Popen(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=printed if capture else logged, stderr=logged, start_new_session=True)
        try:
            status = process.wait(timeout)
        except BaseException as reason:
            os.killpg(process.pid, signal.SIGKILL)
            if not isinstance(reason, subprocess.TimeoutExpired):
                raise
            status = f"none within {timeout} seconds"
        printed.seek(0)
        return status, printed.read().decode(errors="replace"), process.pid


def decoded(saved):
    """Give UTF-8 without a byte order mark."""
    if saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return saved.decode("utf-16", errors="replace").encode()
    return saved[len(codecs.BOM_UTF8):] if saved.startswith(codecs.BOM_UTF8) else saved


def make_runnable(file, name):
    """A script that was saved on Windows becomes UTF-8 and, if its first line has one, loses the CR of each line end."""
    with open(file, "rb") as content:
        head = content.read(4096)
    if not (name.lower().endswith((".sh", ".bash")) or decoded(head).startswith(b"#!")):
        return
    saved = Path(file).read_bytes()
    text = decoded(saved)
    if text.partition(b"\n")[0].endswith(b"\r"):
        text = text.replace(b"\r\n", b"\n")
    if b"\n" not in head and decoded(head).count(b"\r") > 1:
        text = text.replace(b"\r", b"\n")
    if text != saved:
        os.chmod(file, os.stat(file).st_mode | 0o200)
        Path(file).write_bytes(text)


def interpreter(handler, script):
    if handler == "python":
        return ["python3", "-u", "-B"]
    with open(script, encoding="utf-8", errors="replace", newline="") as text:
        line = text.readline(256)
    if line.endswith("\r\n") or line.startswith("\ufeff"):
        raise Failure(f"{Path(script).name} has CRLF line ends or a byte order mark, which Bash cannot read")
    # "#!/bin/bash -eu" must keep its options.
    options = re.fullmatch(r"#!(?:.*[/ \t])?(?:ba)?sh((?:[ \t]+-(?:[a-zA-Z]*o[ \t]+[a-z]+|[a-zA-Z]+))+)\s*", line)
    return ["bash", *(options[1].split() if options else [])]


def exported(printed, script):
    """Give the variables that one of EXPORTERS has printed."""
    if not printed:
        raise Failure(f"{script} has ended in a way that hides its outputs, such as builtin exec or os._exit")
    return dict(entry.split("=", 1) for entry in printed.split("\0") if "=" in entry)


def identity(pid):
    """A process's group, and what tells it from a later process with the same id."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[2]), fields[0] != "Z" and fields[19] + Path("/proc/sys/kernel/random/boot_id").read_text()


def left_running(group, key):
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            its_group, mark = identity(entry.name)
            if its_group == group or f"LIBRETTO_STEP_KEY={key}\0".encode() in (entry / "environ").read_bytes():
                found.append([int(entry.name), mark])
        except OSError:  # it has ended, or is someone else's
            pass
    return found


def end(job):
    """End the processes that scripts have left running."""
    def alive(pid, mark):
        try:
            return mark and identity(pid)[1] == mark
        except OSError:
            return False

    for how in (signal.SIGTERM, signal.SIGKILL):
        for pid, mark in job["processes"]:
            try:
                if alive(pid, mark):
                    os.kill(pid, how)
            except ProcessLookupError:
                pass
        deadline = time.monotonic() + 10
        while any(alive(*process) for process in job["processes"]) and time.monotonic() < deadline:
            time.sleep(0.02)
    return {}


def run(job):
    """Give a script's status, what it printed, and the processes that it has left running."""
    script = Path(job["files"]) / job["artifact"]
    env = {name: os.environ[name] for name in INHERITED if name in os.environ}
    env.update(job["env"], LIBRETTO_ARTIFACTS=job["files"], LOG_FILE=job["log"])
    command = [*interpreter(job["handler"], script), *(["-c", EXPORTERS[job["handler"]]] if job["exported"] else []), str(script)]
    status, printed, group = execute(command, script.parent, env, job["log"], job["timeout"], job["capture"])
    return {"status": status, "printed": printed, "processes": left_running(group, env["LIBRETTO_STEP_KEY"])}


def serve(job):
    """Do a job that has come from another machine, and print the answer as the last line."""
    home = Path.home() / ".cache" / "libretto-export" / job["instance"]
    if "processes" in job:
        answer = end(job)
        if job["last"]:
            shutil.rmtree(home, ignore_errors=True)
    else:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        own = Path(tempfile.mkdtemp(dir=home))
        with tarfile.open(fileobj=io.BytesIO(base64.b64decode(job["archive"]))) as archive:
            archive.extractall(own)
        answer = run({**job, "files": str(own / "files"), "log": str(own / "log")})
        answer["log"] = (own / "log").read_text(errors="replace")
    print("\n" + json.dumps(answer))
