"""An Ansible callback that writes the values of set_stats to outputs.json, beside its own folder."""
import json
import os

from ansible.parsing.ajson import AnsibleJSONEncoder
from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "libretto_outputs"

    def v2_playbook_on_stats(self, stats):
        outputs = {}
        for host in sorted(stats.custom, key=lambda host: host == "_run"):  # those of the whole run come last
            outputs.update(stats.custom[host])
        with open(os.path.join(os.path.dirname(__file__), "..", "outputs.json"), "w") as file:
            json.dump(outputs, file, cls=AnsibleJSONEncoder)
