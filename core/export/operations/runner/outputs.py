"""Reads what a script prints as Libretto does: as JSON, or else as YAML 1.2, where no is a word and 0755 is decimal."""
import json
import re

WORDS = {**dict.fromkeys(("", "~", "null", "Null", "NULL")), **dict.fromkeys(("true", "True", "TRUE"), True), **dict.fromkeys(("false", "False", "FALSE"), False)}
NUMBERS = (
    (r"[-+]?[0-9]+", int),
    (r"0o[0-7]+|0x[0-9a-fA-F]+", lambda text: int(text, 0)),
    (r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?", float),
)


def plain(text):
    for pattern, read in NUMBERS:
        if re.fullmatch(pattern, text):
            return read(text)
    return WORDS.get(text, text)


def from_yaml(text, number):
    import yaml  # only outputs that are not JSON need it

    def value(node):
        if isinstance(node, yaml.MappingNode):
            return {key.value: value(item) for key, item in node.value}
        if isinstance(node, yaml.SequenceNode):
            return [value(item) for item in node.value]
        if node.style:
            return node.value
        return number(node.value) if type(plain(node.value)) in (int, float) else plain(node.value)

    try:
        document = yaml.compose(text, yaml.BaseLoader)
    except yaml.YAMLError:
        return text
    return document and value(document)


def parse(text, number=plain):
    """Give the value in a text. Each number is what a function makes of its spelling."""
    text = text.lstrip("\ufeff")
    try:
        return json.loads(text, parse_int=number, parse_float=number)
    except ValueError:
        return from_yaml(text, number)


def printed(text, kinds):
    """Give the map that a script has printed, or None. A number that is wanted as text keeps its spelling, as in 1.10."""
    outputs, spelt = parse(text), parse(text, str)
    if not isinstance(outputs, dict):
        return {} if outputs is None else None
    return {name: spelt[name] if kinds.get(name) == "text" and isinstance(spelt[name], str) else value for name, value in outputs.items()}


def convert(value, kind):
    """Scripts often give text for a number, and playbooks a number for text."""
    if kind == "text" and not isinstance(value, str):
        return json.dumps(value)
    return parse(value) if kind == "data" and isinstance(value, str) else value
