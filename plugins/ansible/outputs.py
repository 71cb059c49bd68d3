"""An Ansible callback that writes the values of set_stats to outputs.json, beside its own folder."""
import gc
import json
import os

from ansible import constants
from ansible.parsing.ajson import AnsibleJSONEncoder
from ansible.plugins.callback import CallbackBase

# These save an eighth of a short playbook's CPU time. Without the first, Python goes through all that Ansible
# has imported again in each forked worker, and at the end. Without the second, Ansible looks for a task's
# result a thousand times a second; only an ansible.cfg, which would hide the user's own, could also set that.
gc.freeze()
constants.DEFAULT_INTERNAL_POLL_INTERVAL = 0.01


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "libretto_outputs"

    unmatched = False

    def v2_playbook_on_no_hosts_matched(self):
        self.unmatched = True

    def v2_playbook_on_stats(self, stats):
        outputs = {}
        for host in sorted(stats.custom, key=lambda host: host == "_run"):  # those of the whole run come last
            outputs.update(stats.custom[host])
        report = {"outputs": outputs, "unmatched": self.unmatched and not stats.processed}
        with open(os.path.join(os.path.dirname(__file__), "..", "outputs.json"), "w") as file:
            json.dump(report, file, cls=AnsibleJSONEncoder)
