"""Turns what schemas.py prints into the profile's resources.yaml. "go test -update" runs it."""
import json
import re
import sys

PRIMITIVES = {"String": "string", "Integer": "integer", "Number": "float", "Boolean": "boolean", "Map": "map", "List": "list"}
records = []


def flow(v):
    if isinstance(v, dict):
        return "{ %s }" % ", ".join("%s: %s" % (flow(k), flow(item)) for k, item in v.items()) if v else "{}"
    if isinstance(v, list):
        return "[ %s ]" % ", ".join(map(flow, v)) if v else "[]"
    is_word = isinstance(v, str) and re.fullmatch(r"[$A-Za-z][\w.-]*", v) and v.lower() not in ("true", "false", "null", "yes", "no", "on", "off")
    return v if is_word else json.dumps(v)


def converted(v, kind):
    """Gives a value as Heat converts it before it is used."""
    if kind == "Boolean":
        return str(v).lower() == "true"
    return {"String": str, "List": list}.get(kind, lambda same: same)(v)


def clauses(s):
    for c in s["constraints"]:
        if c["kind"] in ("range", "length"):
            subject = "$value" if c["kind"] == "range" else {"$length": ["$value"]}
            for function, bound in (("$greater_or_equal", c["min"]), ("$less_or_equal", c["max"])):
                if bound is not None:
                    yield {function: [subject, bound]}
        elif c["kind"] == "allowed_pattern":
            yield {"$matches": ["$value", "^(?:%s)$" % c["name"]]}
        elif c["kind"] == "allowed_values" and s["type"] == "List":
            yield {"$has_all_entries": [c["values"], "$value"]}
        elif c["kind"] == "allowed_values":
            yield {"$valid_values": ["$value", [converted(v, s["type"]) for v in c["values"]]]}


def schema(s, path):
    out = {"type": PRIMITIVES.get(s["type"], "string")}
    if "fields" in s:
        out["type"] = path
        records.append("  %s:\n%s" % (path, properties(s["fields"], path)))
    if "entry" in s and s["entry"]["type"] != "Any":
        entry = schema(s["entry"], path)
        out["entry_schema"] = entry if len(entry) > 1 else entry["type"]
    rules = list(clauses(s))
    if rules:
        out["validation"] = rules[0] if len(rules) == 1 else {"$and": rules}
    return out


def status(s):
    return {} if s["status"] == "SUPPORTED" else {"heat_status": s["status"].lower()}


def properties(fields, path):
    text = "    properties:\n" if fields else ""
    for s in fields:
        p = schema(s, path + "." + s["name"])
        if s["default"] is not None:
            p["default"] = converted(s["default"], s["type"])
        if not s["required"]:
            p["required"] = False
        metadata = status(s)
        if s["type"] == "Any":
            metadata["heat_any"] = True
        for c in s["constraints"]:
            if c["kind"] == "custom_constraint":
                metadata["heat_constraint"] = c["name"]
        if metadata:
            p["metadata"] = metadata
        text += "      %s: %s\n" % (flow(s["name"]), flow(p))
    return text


def attribute(a, taken):
    name, out = a["name"], {"type": PRIMITIVES.get(a["type"], "string")}
    if a["type"] is None:
        out["metadata"] = {"heat_any": True}
    if name in taken:
        out.setdefault("metadata", {})["heat_name"] = name
        name = "actual_" + name
    return "      %s: %s\n" % (flow(name), flow(out))


nodes = ""
for t in json.load(sys.stdin):
    name = t["name"].replace("::", ".")
    nodes += "  %s:\n    derived_from: Resource\n" % name
    if status(t):
        nodes += "    metadata: %s\n" % flow(status(t))
    nodes += properties(t["fields"], name)
    if t["attributes"]:
        nodes += "    attributes:\n" + "".join(attribute(a, {f["name"] for f in t["fields"]}) for a in t["attributes"])

print("""tosca_definitions_version: tosca_2_0
# The names, types and constraints are those of OpenStack Heat 19 (Apache-2.0).
# "go test ./e2e/heat -run Profile -update" writes this file from the installed Heat.

imports:
  - base.yaml

node_types:
%s
data_types:
%s""" % (nodes, "".join(records)), end="")
