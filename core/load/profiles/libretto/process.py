"""A program of the design's own, which gets PORT and SETTINGS_FILE."""
import hashlib
import json
import os
from pathlib import Path

import service

command = json.loads(os.environ["command_line"])
settings = os.environ["settings"]
design = Path(os.environ["LIBRETTO_ARTIFACTS"])


def program():
    """Changes with the command, the port, and any of the design's files that the command names."""
    files = [hashlib.sha256((design / word).read_bytes()).hexdigest() for word in command if os.path.isfile(design / word)]
    return json.dumps([command, service.port, files])


def start():
    service.write("settings.json", settings)
    if service.read("program") != program():
        service.stop()
    service.write("program", program())
    service.start(command, cwd=design, env={"PORT": str(service.port), "SETTINGS_FILE": str(service.folder / "settings.json")})


def check():
    return service.check(*([] if service.read("settings.json") == settings else ["its settings file has been changed"]))


service.run(start=start, modify=start, check=check, stop=service.stop, delete=service.stop)
