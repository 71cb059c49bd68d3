"""What each kind of artifact does. A handler takes a step, and gives its outputs."""
import base64
import datetime
import hashlib
import io
import ipaddress
import json
import os
import re
import secrets
import shlex
import shutil
import ssl
import subprocess
import tarfile
import tempfile
from pathlib import Path

import outputs
import scripts
from scripts import Failure

HERE = ("localhost", "127.0.0.1", "::1")
HOUR = 3600
LIVE_KEY = re.compile(r"\{[{%#]|^__ansible_|^#jinja2")


class SSH:
    """Reaches a machine as the user's own configuration of ssh says."""

    def __init__(self, host):
        self.host, self.local, self.variables = host, host is None or host in HERE, {"ansible_host": host}

    def run(self, command, data):
        done = subprocess.run(["ssh", "-o", "BatchMode=yes", "--", self.host, command], input=data, capture_output=True, check=False)
        return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")


def remotely(step, job):
    start = "import json, sys; job = json.load(sys.stdin); exec(job['code']); serve(job)"
    job = {**job, "instance": step.record["instance"], "code": Path(scripts.__file__).read_text()}
    status, printed, said = step.connection.run("python3 -c " + shlex.quote(start), json.dumps(job).encode())
    if status != 0:
        raise Failure(f"its host cannot be reached, or has no python3: {said.strip()}")
    return json.loads(printed.splitlines()[-1])


def script(step):
    request = step.request
    env = {name: value if isinstance(value, str) else json.dumps(value, separators=(",", ":"), ensure_ascii=False) for name, value in step.inputs.items()}
    env.update(LIBRETTO_NODE=request["node"], LIBRETTO_OPERATION=step.operation, LIBRETTO_STEP_KEY=step.record["instance"] + "-" + step.operation)
    env["LIBRETTO_OWN_ARTIFACTS"] = json.dumps([name for name in request.get("artifacts", []) if not name.startswith(("builtin/", "downloads/"))])
    job = {"handler": request["handler"], "artifact": request["artifact"], "env": env, "exported": "exported" in request,
           "capture": "outputs" in request, "timeout": request.get("timeout", HOUR)}
    if step.connection.local:
        env.update(LIBRETTO_WORKSPACE=str(step.workspace), LIBRETTO_FOLDER=str(step.folder))
        answer = scripts.run({**job, "files": str(step.files), "log": str(step.log)})
    else:
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz") as archive:
            archive.add(step.files, "files")
        answer = remotely(step, {**job, "archive": base64.b64encode(packed.getvalue()).decode()})
        step.log.write_text(answer["log"])
    step.record["services"].append({"operation": step.operation, "local": step.connection.local, "processes": answer["processes"]})
    step.save()
    if answer["status"] != 0:
        raise Failure(f"the exit status of {request['artifact']} is {answer['status']}")
    if job["exported"]:
        return scripts.exported(answer["printed"], request["artifact"])
    printed = outputs.printed(answer["printed"], request["outputs"]) if answer["printed"].strip() else {}
    if printed is None:
        raise Failure(f"what {request['artifact']} printed is not one JSON or YAML map")
    return printed


def release(step):
    """After stop, end what the node has started. After delete, remove all that is its own."""
    last = step.operation == "delete"
    for service in step.record["services"]:
        if service["local"] and (last or service["operation"] not in ("create", "configure")):
            scripts.end(service)
    remote = [service for service in step.record["services"] if not service["local"] and (last or service["operation"] not in ("create", "configure"))]
    if remote and not step.connection.local:
        remotely(step, {"processes": [process for service in remote for process in service["processes"]], "last": last})
    if last:
        for name in step.record["written"]:
            (step.workspace / name).unlink(missing_ok=True)
        shutil.rmtree(step.folder, ignore_errors=True)


def literal(value):
    """Mark each string as one that Ansible never reads as a template."""
    if isinstance(value, dict):
        if any(LIVE_KEY.search(key) for key in value):
            raise Failure("an input has a key that Ansible would evaluate: one with {{, {% or {#, or that starts with __ansible_ or #jinja2")
        return {key: literal(item) for key, item in value.items()}
    if isinstance(value, list):
        return [literal(item) for item in value]
    return {"__ansible_unsafe": value} if isinstance(value, str) else value


def playbook(step):
    """Run a playbook as xOpera would: on the host "opera", with extra variables, and with set_stats for outputs."""
    for name in step.inputs:
        if name.lstrip("_").startswith("ansible_") and name not in ("ansible_become", "ansible_become_user", "ansible_become_password", "ansible_become_pass"):
            raise Failure(f"input {name} is a setting of Ansible's")
    here = {"ansible_host": "localhost", "ansible_connection": "local", "ansible_python_interpreter": "{{ ansible_playbook_python }}"}
    host = here if step.connection.local else {"ansible_python_interpreter": "auto_silent", **literal(step.connection.variables)}
    with tempfile.TemporaryDirectory(dir=step.state.private) as name:
        scratch, files = Path(name), [step.request["artifact"], *step.request.get("artifacts", [])]
        for file, place in [*((file, Path(file).name) for file in files), *((file, file) for file in files)]:
            source, target = step.files / file, scratch / "work" / place
            if not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                (shutil.copytree if source.is_dir() else shutil.copy)(source, target)
        (scratch / "hosts.json").write_text(json.dumps({"all": {"hosts": {"opera": host}}}))
        (scratch / "inputs.json").write_text(json.dumps(literal(step.inputs)))
        (scratch / "callbacks").mkdir()
        shutil.copy(Path(__file__).with_name("statistics_callback.py"), scratch / "callbacks")
        env = {**os.environ, "ANSIBLE_CALLBACK_PLUGINS": str(scratch / "callbacks"), "ANSIBLE_NOCOLOR": "1", "ANSIBLE_INVENTORY_UNPARSED_FAILED": "1"}
        command = ["ansible-playbook", "--inventory", "../hosts.json", "--extra-vars", "@../inputs.json", "./" + Path(files[0]).name]
        status, _, _ = scripts.execute(command, scratch / "work", env, step.log, step.request.get("timeout", HOUR))
        if status != 0:
            raise Failure(f"the exit status of {files[0]} is {status}")
        return json.loads((scratch / "outputs.json").read_text())


def claim(step, name, private):
    """Make an empty file of the workspace, which goes with the node."""
    file = step.workspace / name
    if step.workspace not in file.resolve().parents:
        raise Failure(f"{name} is not inside the workspace")
    step.record["written"].append(name)
    step.save()
    file.parent.mkdir(parents=True, exist_ok=True)
    file.unlink(missing_ok=True)
    file.touch(0o600 if private else 0o644)
    return file


def write(step):
    claim(step, step.inputs["path"], step.inputs.get("private") or "secret" in step.request).write_bytes(step.inputs.get("content", "").encode())
    return {}


def recipe(step):
    return {**json.loads((step.files / step.request["artifact"]).read_text()), **step.inputs}


def password(step):
    if step.operation != "delete" and "password" not in step.record:
        wanted = recipe(step)
        letters = sorted(set(wanted["alphabet"]))
        if wanted["length"] < 8 or len(letters) < 2:
            raise Failure("a password needs at least 8 characters, of an alphabet of at least two")
        step.record["password"] = "".join(secrets.choice(letters) for _ in range(wanted["length"]))
        step.save()
    return {"value": step.record.get("password")}


def keypair(step):
    if step.operation != "delete" and "keys" not in step.record:
        wanted = recipe(step)
        with tempfile.TemporaryDirectory(dir=step.state.private) as folder:
            key = Path(folder) / "key"
            status, _, _ = scripts.execute(["ssh-keygen", "-q", "-t", wanted["algorithm"], "-N", "", "-C", wanted.get("comment", ""), "-f", key], None, None, step.log, 60)
            if status != 0:
                raise Failure(f"the exit status of ssh-keygen is {status}")
            public = key.with_suffix(".pub").read_text().strip()
            fingerprint = base64.b64encode(hashlib.sha256(base64.b64decode(public.split()[1])).digest()).decode().rstrip("=")
            step.record["keys"] = {"private_key": key.read_text(), "public_key": public, "fingerprint": "SHA256:" + fingerprint}
        step.save()
    return step.record.get("keys", {})


def certificate(step):
    wanted = {"host_name": "localhost", "valid_days": 90, **recipe(step)}
    name = wanted["host_name"]
    if not name or not all(character.isalnum() or character in "*.-_:" for character in name):
        raise Failure("its host_name is neither a name nor an address")
    try:
        alternative = f"IP:{ipaddress.ip_address(name)}"
    except ValueError:
        alternative = f"DNS:{name}"
    key, file = claim(step, wanted["key_path"], True), claim(step, wanted["certificate_path"], False)
    expires = datetime.datetime.now(datetime.timezone.utc) + datetime.timedelta(days=wanted["valid_days"])
    status, _, _ = scripts.execute([
        "openssl", "req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:" + wanted["curve"], "-days", str(wanted["valid_days"]),
        "-subj", "/CN=" + name[:64], "-addext", "subjectAltName=" + alternative, "-addext", "basicConstraints=critical,CA:FALSE",
        "-addext", "extendedKeyUsage=serverAuth", "-keyout", key, "-out", file], None, None, step.log, 60)
    if status != 0:
        raise Failure(f"the exit status of openssl is {status}")
    return {"fingerprint": hashlib.sha256(ssl.PEM_cert_to_DER_cert(file.read_text())).digest().hex(":").upper(), "expires": expires.strftime("%Y-%m-%dT%H:%M:%SZ")}


BY_NAME = {"bash": script, "python": script, "ansible": playbook, "files": write, "password": password, "keypair": keypair, "certificate": certificate}
