"""Carries out one operation of a TOSCA design. Run as a program, it takes the request from REQUEST, as JSON."""
import hashlib
import json
import os
import secrets
import shutil
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import handlers
from outputs import convert
from scripts import Failure, make_runnable

FILES = Path(__file__).resolve().parent.parent / "files"
REMOVALS = ("stop", "delete", "remove_target", "remove_source")


def digest(data):
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:20]


class State:
    """A deployment's folder. It holds secrets, so only its owner can enter it."""

    def __init__(self, folder):
        self.folder = Path(folder).resolve()
        self.private = self.folder / "private"
        self.private.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.private / ".gitignore").write_text("*\n")

    def place(self, *parts):
        self.private.joinpath(*parts).parent.mkdir(parents=True, exist_ok=True)
        return self.private.joinpath(*parts)

    def read(self, *parts):
        return json.loads(self.place(*parts).read_text()) if self.place(*parts).exists() else None

    def write(self, data, *parts):
        with tempfile.NamedTemporaryFile("w", dir=self.private, delete=False) as partial:
            json.dump(data, partial)
        os.replace(partial.name, self.place(*parts))

    def snapshot(self):
        """Copy the artifacts, so that a node is removed with those that made it."""
        name = digest(sorted([str(file), file.stat().st_size, file.stat().st_mtime_ns] for file in FILES.rglob("*") if file.is_file()))
        if not self.place("files", name).exists():
            partial = Path(tempfile.mkdtemp(dir=self.private))
            if FILES.exists():
                shutil.copytree(FILES, partial, dirs_exist_ok=True)
            for file in filter(Path.is_file, partial.rglob("*")):
                make_runnable(file, file.name)
            try:
                partial.rename(self.place("files", name))
            except OSError:  # a step that runs at the same time was first
                shutil.rmtree(partial)
        return name


class Step:
    """A request, with the record of the node or relationship that it is for."""

    def __init__(self, request, state, connection):
        self.request, self.state, self.connection = request, state, connection
        self.operation = request["operation"]
        self.inputs = {name: value for name, value in request.get("inputs", {}).items() if value is not None}
        self.owner = digest(request.get("relationship", request["node"]))
        self.record = state.read("owners", self.owner) or {"instance": secrets.token_hex(8), "written": [], "services": []}
        if self.operation not in REMOVALS or "files" not in self.record:
            self.record["files"] = state.snapshot()
        self.files = state.place("files", self.record["files"])
        self.folder = state.place("nodes", self.record["instance"])
        self.workspace = state.folder / "workspace"
        self.log = state.place("logs", self.record["instance"] + "-" + self.operation.replace("/", "-") + ".log")
        self.workspace.mkdir(exist_ok=True)
        self.save()

    def save(self):
        self.state.write(self.record, "owners", self.owner)

    def download(self):
        for name, source in self.request.get("downloads", {}).items():
            target = self.files / name
            if target.exists():
                continue
            if not source["url"].startswith(("http://", "https://")):
                raise Failure(f"{source['url']} is not an http or https URL")
            target.parent.mkdir(parents=True, exist_ok=True)
            found = hashlib.new(source["algorithm"].lower().replace("-", "") or "sha256")
            with urllib.request.urlopen(source["url"], timeout=60) as answer, tempfile.NamedTemporaryFile(dir=self.state.private, delete=False) as partial:
                while block := answer.read(1 << 20):
                    found.update(block)
                    partial.write(block)
            if source["checksum"] and found.hexdigest() != source["checksum"].lower():
                os.unlink(partial.name)
                raise Failure(f"{source['url']} does not have its checksum")
            make_runnable(partial.name, name)
            os.replace(partial.name, target)

    def attempt(self):
        for left in range(self.request.get("retries", 0), -1, -1):
            try:
                self.download()
                return handlers.BY_NAME[self.request["handler"]](self)
            except Failure:
                if not left:
                    raise
                time.sleep(1)

    def run(self):
        outputs = self.attempt() if "handler" in self.request else {}
        deadline = time.monotonic() + self.request.get("timeout", 600)
        while self.operation == "ready" and outputs.get("ready") in (False, "false"):
            if time.monotonic() > deadline:
                raise Failure("it has not become ready")
            time.sleep(1)
            outputs = self.attempt()
        if self.operation in ("stop", "delete"):
            handlers.release(self)
        if self.operation == "delete":
            self.state.place("owners", self.owner).unlink()
        return {name: convert(outputs[name], kind) for name, kind in self.request.get("outputs", {}).items() if outputs.get(name) is not None}


def perform(request, state, connection=None):
    """Give the outputs of a request, or raise Failure."""
    if "host" in request and not request["host"]:
        if request["operation"] in REMOVALS:  # nothing can have been made there
            return {}
        raise Failure(f"the host of {request['node']} has no address")
    step = Step(request, state, connection or handlers.SSH(request.get("host")))
    try:
        return step.run()
    except (Failure, OSError) as failure:
        said = "" if request.get("secret") or not step.log.exists() else "\n" + step.log.read_text(errors="replace")[-2000:]
        raise Failure(f"{step.operation} of {request['node']} failed: {failure}. Its log is {step.log}{said}") from None


if __name__ == "__main__":
    asked = json.loads(os.environ.pop("REQUEST"))
    kept = State(asked["state"])
    try:
        kept.write(perform(asked, kept), "outputs", os.environ["ANSWER"])
    except Failure as error:
        sys.exit(str(error))
