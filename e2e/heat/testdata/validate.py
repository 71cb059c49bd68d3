"""Has Heat parse and validate each template that is named, and prints what it makes of them as JSON.

Heat's own code does the work. Only the cloud is a stand-in: it has every service, image and network.
"""
import json
import logging
import os
import socket
import sys
import warnings
from unittest import mock

warnings.simplefilter("ignore")
logging.disable(logging.CRITICAL)

from heat.common import context, template_format
from heat.engine import constraints, environment, resource, resources, stack, template, translation
from heat.engine.resources.openstack.nova import server
from heat.rpc import client as rpc
from oslo_config import cfg

socket.socket.connect = mock.Mock(side_effect=OSError("the validation must not use the network"))
cfg.CONF([], default_config_files=[], default_config_dirs=[])
resources.initialise()
resource.Resource.is_service_available = classmethod(lambda cls, context: (True, None))
resource.Resource.client = resource.Resource.client_plugin = resource.Resource.keystone = mock.MagicMock()
resource.Resource.client_plugin().absolute_limits.return_value = {"maxServerMeta": 128}
rpc.EngineClient = mock.MagicMock()
constraints.BaseCustomConstraint.validate = lambda *args, **named: True
translation.resolve_and_find = lambda value, *args, **named: value
server.Server._validate_image_flavor = lambda *args: None
server.Server._validate_server_group = lambda *args: None

SAMPLES = {"string": "sample123", "number": 1, "boolean": True, "json": {}, "comma_delimited_list": []}


def load(path, files):
    """Reads a template as Heat's client does: each file that it refers to is named by its whole path, and added to files."""
    def walk(v):
        for key, item in v.items() if isinstance(v, dict) else enumerate(v) if isinstance(v, list) else ():
            nested = key == "type" and isinstance(item, str) and item.endswith((".yaml", ".template"))
            if nested or key == "get_file":
                name = os.path.normpath(os.path.join(os.path.dirname(path), item))
                v[key] = "file://" + name
                files[v[key]] = json.dumps(load(name, files)) if nested else open(name).read()
            walk(item)

    parsed = template_format.parse(open(path).read())
    walk(parsed)
    return parsed


def given(parsed):
    values = {}
    for name, p in parsed.get("parameters", {}).items():
        allowed = [c["allowed_values"][0] for c in p.get("constraints", ()) if "allowed_values" in c]
        lowest = [c["range"].get("min", 1) for c in p.get("constraints", ()) if "range" in c]
        ranges = ["10.0.0.0/24" for c in p.get("constraints", ()) if c.get("custom_constraint") == "net_cidr"]
        if "default" not in p:
            values[name] = (allowed + lowest + ranges + [SAMPLES[p["type"]]])[0]
    return values


def validate(path):
    files = {}
    parsed = load(path, files)
    made = template.Template(parsed, files=files, env=environment.Environment({"parameters": given(parsed)}))
    s = stack.Stack(context.RequestContext(is_admin=True, project_id="project"), "test", made)
    s.validate()
    return {name: sorted(other.name for other in s.dependencies.requires(r)) for name, r in s.resources.items()}


results = []
for path in sys.argv[2:]:
    result = {}
    try:
        result["parsed"] = template_format.parse(open(path).read())
        if sys.argv[1] == "validate":
            result["waits"] = validate(path)
    except Exception as error:
        result["error"] = "%s: %s" % (type(error).__name__, error)
    results.append(result)
json.dump(results, sys.stdout)
