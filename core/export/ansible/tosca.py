"""The action "tosca": it opens a deployment's state, runs one operation, or closes the state."""
import json
import shutil
import sys
from pathlib import Path

from ansible.parsing.ajson import AnsibleJSONEncoder
from ansible.plugins.action import ActionBase

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "runner"))
import operations
from outputs import parse
from scripts import Failure

KINDS = {"a boolean": (bool,), "an integer": (int,), "a number": (int, float), "a list": (list,), "a map": (dict,)}


def plain(value):
    return json.loads(json.dumps(value, cls=AnsibleJSONEncoder, vault_to_text=True))


def decoded(value):
    """What a template computes comes as JSON, since Ansible would guess its type from its text."""
    if isinstance(value, dict):
        return json.loads(value["$json"]) if list(value) == ["$json"] else {key: decoded(item) for key, item in value.items()}
    return [decoded(item) for item in value] if isinstance(value, list) else value


class Delegate:
    """Reaches the machine to which the task is delegated, as Ansible's inventory and options say."""

    def __init__(self, action, task_vars):
        self.action, self.local = action, action._connection.transport == "local"
        host = action._task.delegate_to
        known = task_vars.get("ansible_delegated_vars", {}).get(host, {})
        options = {"ansible_user": action._play_context.remote_user, "ansible_ssh_private_key_file": action._play_context.private_key_file}
        settings = ("ansible_host", "ansible_port", "ansible_user", "ansible_password", "ansible_connection", "ansible_private_key_file", "ansible_python_interpreter")
        given = {name: action._templar.template(value) for name, value in known.items() if name in settings or name.startswith(("ansible_ssh_", "ansible_become"))}
        self.variables = plain({name: value for name, value in {"ansible_host": host, **options, **given}.items() if value})

    def run(self, command, data):
        done = self.action._low_level_execute_command(command, in_data=data)
        return done["rc"], done["stdout"], done["stderr"]


class ActionModule(ActionBase):
    _supports_check_mode = False

    def run(self, tmp=None, task_vars=None):
        super().run(tmp, task_vars)
        try:
            return self.act(task_vars)
        except Failure as failure:
            if self._task.no_log:  # which hides the message, although it has no secret
                self._display.warning(str(failure))
            return {"failed": True, "msg": str(failure)}

    def act(self, task_vars):
        args = decoded(plain(self._task.args))
        state = operations.State(self._templar.template(task_vars["state_directory"]))
        if "open" in args:
            return {"ansible_facts": self.open(state, args["open"], args["inputs"], task_vars)}
        if "close" in args:
            shutil.rmtree(state.private)
            return {"changed": True}
        return self.perform(state, args, task_vars)

    def open(self, state, purpose, declared, task_vars):
        """Give the inputs, and what the steps so far have given, as facts."""
        steps = {file.name: state.read("steps", file.name) for file in state.private.glob("steps/*")}
        if purpose == "deploy" and any(step["removes"] for step in steps.values()):
            raise Failure("The last teardown has not ended. Run teardown.yml again.")
        if purpose == "workflow" and state.read("inputs") is None:
            raise Failure("Nothing is deployed. Run deploy.yml first.")
        inputs = state.read("inputs") if steps else {}
        for name, declaration in declared.items():
            variable = "input_" + name
            if variable in task_vars:
                given = self.read(variable, declaration.get("kind"), plain(self._templar.template(task_vars[variable], convert_data=False)))
                if inputs.setdefault(name, given) != given:
                    raise Failure(f"The service was deployed with another {variable}. Tear it down first, or choose another state_directory.")
            elif name not in inputs and ("default" in declaration or purpose == "teardown" and not steps):
                inputs[name] = declaration.get("default")
            elif name not in inputs:
                raise Failure(f"The variable {variable} needs a value.")
        state.write(inputs, "inputs")
        return {"inputs": inputs, "begun": sorted(steps), **{"step_" + key: step.get("outputs", {}) for key, step in steps.items()}}

    def read(self, variable, kind, value):
        """Give a value its kind, since --extra-vars gives only text."""
        if kind == "text" and isinstance(value, str) or kind is None:
            return value
        if kind != "text" and isinstance(value, str):
            value = {"yes": True, "no": False}.get(value.lower(), parse(value))
        if type(value) not in KINDS.get(kind, ()):
            raise Failure(f"The variable {variable} must be {kind}.")
        return value

    def perform(self, state, request, task_vars):
        key, again = request.pop("step"), request.pop("again", False)
        record = {"request": operations.digest(request), "removes": request["operation"] in operations.REMOVALS and not again}
        before = state.read("steps", key) or {}
        if "outputs" in before and not again:
            if before["request"] != record["request"]:
                raise Failure("This step has run with other values. Tear the service down first, or choose another state_directory.")
            return {"changed": False}
        state.write(record, "steps", key)
        record["outputs"] = operations.perform(request, state, Delegate(self, task_vars))
        state.write(record, "steps", key)
        return {"changed": True, "ansible_facts": {"step_" + key: record["outputs"]}}
