"""Prints the schemas of the installed Heat's resource types as JSON: names, types and constraints."""
import json
import logging
import sys

from heat.engine import constraints, properties, resources

logging.disable(logging.WARNING)


def constraint(c):
    if isinstance(c, constraints.Length):
        return {"kind": "length", "min": c.min, "max": c.max}
    if isinstance(c, constraints.Range):
        return {"kind": "range", "min": c.min, "max": c.max}
    if isinstance(c, constraints.AllowedValues):
        return {"kind": "allowed_values", "values": list(c.allowed)}
    if isinstance(c, constraints.AllowedPattern):
        return {"kind": "allowed_pattern", "name": c.pattern}
    if isinstance(c, constraints.CustomConstraint):
        return {"kind": "custom_constraint", "name": c.name}
    sys.exit("unknown constraint: %r" % c)


def schema(name, s):
    out = {"name": name, "type": s.type, "required": s.required, "default": s.default,
           "status": s.support_status.status, "constraints": [constraint(c) for c in s.constraints]}
    if s.schema and s.type == s.LIST:
        out["entry"] = schema("", s.schema["*"])
    elif s.schema:
        out["fields"] = table(s.schema)
    return out


def table(schemas):
    return [schema(name, s) for name, s in sorted(properties.schemata(schemas).items())]


resources.initialise()
types = []
for name, info in sorted(resources.global_env().registry._registry.items()):
    if name != "resources":
        c = info.get_class()
        types.append({"name": name, "status": c.support_status.status, "fields": table(c.properties_schema),
                      "attributes": [{"name": n, "type": getattr(a, "type", None)} for n, a in sorted(c.attributes_schema.items())]})
json.dump(types, sys.stdout)
