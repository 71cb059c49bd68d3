"""An Ansible callback that keeps the values of set_stats, which are a playbook's outputs."""
import json
from collections import ChainMap
from pathlib import Path

from ansible.parsing.ajson import AnsibleJSONEncoder
from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    def v2_playbook_on_stats(self, stats):
        outputs = ChainMap(stats.custom.get("_run", {}), *stats.custom.values())
        (Path(__file__).parent.parent / "outputs.json").write_text(json.dumps(dict(outputs), cls=AnsibleJSONEncoder))
