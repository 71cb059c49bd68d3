"""A program of the design's own, which gets PORT and SETTINGS_FILE. It runs among copies of its node's artifacts."""
import hashlib
import json
import os
import shutil
import sys
from pathlib import Path

import service

command = json.loads(os.environ["command_line"])
settings = os.environ["settings"]
design = Path(os.environ["LIBRETTO_ARTIFACTS"])
artifacts = [design / name for name in json.loads(os.environ["LIBRETTO_OWN_ARTIFACTS"])]
files = sorted({file for artifact in artifacts for file in [artifact, *artifact.rglob("*")] if file.is_file()})
copies = service.folder / "files"


def program():
    """Changes with the command, the port, and the node's artifacts."""
    digest = hashlib.sha256(json.dumps([command, service.port]).encode())
    for file in files:
        digest.update(os.fsencode(f"{file.relative_to(design)}\0{file.stat().st_size}\0"))
        with open(file, "rb") as content:
            while block := content.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()


def copy():
    """A plan sees only artifacts change. So no other file is copied, or it would grow old unnoticed."""
    shutil.rmtree(copies, ignore_errors=True)
    copies.mkdir()
    for file in files:
        target = copies / file.relative_to(design)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, target)


def start():
    for word in command:
        if not os.path.isabs(word) and os.path.isfile(design / word) and design / word not in files:
            sys.exit(f"The command names {word}. Make that file, or its folder, one of the node's artifacts.")
    service.stop_if_moved()
    service.write("settings.json", settings)
    wanted = program()
    if service.read("program") != wanted:
        service.stop()
        service.write("program", "")  # until the copy is whole
        copy()
        service.write("program", wanted)
    service.start(command, cwd=copies, env={"PORT": str(service.port), "SETTINGS_FILE": str(service.folder / "settings.json")})


def check():
    return service.check(*([] if service.read("settings.json") == settings else ["its settings file has been changed"]))


service.run(start=start, modify=start, check=check, stop=service.stop, delete=service.stop)
