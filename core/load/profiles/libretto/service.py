"""What the profile's services share. Each keeps its files in its node's own folder."""
import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

folder = Path(os.environ["LIBRETTO_FOLDER"])
port = int(os.environ["port"])


def run(disown=lambda: None, **operations):
    """Carry out the operation that is asked for, and print its outputs. A restored copy first lets go of what is the original's."""
    os.umask(0o077)
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / "restored-copy").exists():
        (folder / "process").unlink(missing_ok=True)
        disown()
        (folder / "restored-copy").unlink()
    outputs = operations[os.environ["LIBRETTO_OPERATION"]]()
    if outputs:
        print(json.dumps(outputs))


def write(name, text):
    """Replace a file in one step, so that the service never reads half of it."""
    (folder / "partial").write_text(text)
    (folder / "partial").replace(folder / name)


def read(name):
    return (folder / name).read_text() if (folder / name).exists() else None


def identity(pid):
    """A process's id with its start, since an id alone is used again. None once it has ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    return None if fields[0] == "Z" else f"{pid} {fields[19]} {Path('/proc/sys/kernel/random/boot_id').read_text()}"


def running():
    """The id of the service's process, or None."""
    recorded = read("process")
    pid = recorded and int(recorded.split()[0])
    return pid if pid and identity(pid) == recorded else None


def listening():
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait(holds, what):
    deadline = time.monotonic() + 120
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"Waited two minutes in vain for {what}.")
        time.sleep(0.02)


def start(command, ready=listening, **options):
    """Start the service unless it is running, and wait until it answers. Libretto records it as the node's."""
    if not running():
        if listening():
            sys.exit(f"Something else listens on port {port}.")
        inherited = {name: os.environ[name] for name in ("PATH", "HOME", "LANG", "TZ") if name in os.environ}
        with open(folder / "log", "w") as log:
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                                       env={**inherited, **options.pop("env", {})}, **options)
        write("started-in", str(folder))
        write("process", identity(process.pid) or "")
    wait(lambda: not running() or ready(), f"port {port}")
    if not running():
        sys.exit(f"{command[0]} has ended:\n{read('log')[-4000:]}")


def stop(how=signal.SIGTERM):
    for attempt in (how, signal.SIGKILL):
        if pid := running():
            os.kill(pid, attempt)
        deadline = time.monotonic() + 30
        while running() and time.monotonic() < deadline:
            time.sleep(0.02)


def stop_if_moved(how=signal.SIGTERM):
    """After a restore to another path, the process would go on reading the former folder."""
    if running() and not (os.path.exists(former := read("started-in")) and folder.samefile(former)):
        stop(how)


def check(*differences):
    if not running() or not listening():
        differences += (f"it is not serving on port {port}",)
    return {"differences": differences} if differences else None
