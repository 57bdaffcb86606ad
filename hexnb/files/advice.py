"""What to tell someone whose file does not parse. Nothing here changes what is read."""

import json
import re
import tomllib

_QUOTES = "\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_TRUTHS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_AS_PLAIN_TEXT = "Save it as plain text."
_OTHER_KINDS = {
    (b"{\\rtf",): f"It is rich text (RTF). {_AS_PLAIN_TEXT}",
    (b"PK\3\4", b"PK\5\6"): (
        "It is not text, but a zip archive or an office document. "
        "Extract the game from it, or save it as plain text."
    ),
    (b"\xd0\xcf\x11\xe0",): f"It is an office document. {_AS_PLAIN_TEXT}",
    (b"%PDF",): "It is a PDF. Give the file that it was made from.",
    (b"<!DOCTYPE", b"<!doctype", b"<html"): "It is a web page. Download the file itself.",
}


def other_kind(raw: bytes) -> str:
    """Name the kind of a file that people mistake for text, if it is one."""
    return next((advice for starts, advice in _OTHER_KINDS.items() if raw.startswith(starts)), "")


def toml_fault(message: str, text: str) -> str:
    """Turn the parser's message into the line at fault, and what to write there."""
    cause, _, place = message.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    # The parser looks for a closing apostrophe as far as the end of the file.
    unclosed = [n for n, line in enumerate(lines[:-1], 1) if "= '" in line and line.count("'") == 1]
    if unclosed and not found:
        number = unclosed[0]
    line = lines[number - 1].strip()
    if not (found or unclosed):
        advice = "The file is cut off, or a quote or bracket is never closed."
    elif cause.startswith(("Cannot", "Duplicate")):
        advice = "A name is given twice. Keep one, or put all its keys under one heading."
        if re.search(r"(?im)^\s*\[+\s*units\s*\]", text):
            advice += " Each unit starts with its own line, [[units]]."
    elif line.startswith("```"):
        advice = "Delete the lines of backticks."
    else:
        advice = _rewording(line) or f"{cause}. {_SHAPES}"
    return f"Line {number}, {line[:80]!r}: {advice}"


_SHAPES = (
    "A line is a [heading], a # comment or name = value. "
    'Text of several lines goes between """ and """.'
)
_BRACES = (
    'Braces hold name = value pairs on one line, like { kind = "foot", hex = "0102" }. Text goes '
    "in straight quotes. A comma goes between two pairs, and between two braces in a list."
)


def _rewording(line: str) -> str:
    """Advise on a line by itself, and spell out what was probably meant."""
    if _parses(line):
        return "A quote or bracket is not closed, on a line above this one."
    if line.startswith(("{", "[", '"')) and _parses(f"items = [{line}\n]") and "," in line:
        return "A comma is missing from the line above, or this line is outside its list."
    if re.search(r"(^|[=,\[])\s*\{|^\}|\},?$", line):
        return _BRACES
    name, sign, value = line.partition("=" if "=" in line else ":")
    if line.startswith("[") and sign != "=":
        title = _name(line.partition("#")[0].strip("[] "))
        rule = "A heading has its own line and no spaces."
        meant = f"[[{title}]]" if title.lower() == "units" else f"[{title}]"
    elif sign and not value.strip():
        return "The value is missing. Give one, or delete the line."
    elif sign:
        meant = f"{_name(name)} = {_value(value)}"
        if sign == ":" or not _parses(f"{name} = 0"):
            rule = "A name has underscores for spaces, and then an equals sign."
        else:
            rule = "Put text in straight quotes, and true, false or a number in none."
    else:
        return ""
    return f"{rule} Write: {meant}" if _parses(meant) else ""


def _name(typed: str) -> str:
    parts = ("_".join(part.strip(f"{_QUOTES} \t").split()) for part in typed.split("."))
    return ".".join(part if _parses(f"{part} = 0") else _quoted(part) for part in parts)


def _value(typed: str) -> str:
    typed = typed.partition(" #")[0].strip(" \t,;")
    if typed.startswith("[") and typed.count("[") == 1:
        items = filter(str.strip, typed.strip("[]").split(","))
        return f"[{', '.join(map(_value, items))}]"
    if typed.startswith("[") and not _parses(f"value = {typed}"):
        return typed  # A list of lists: to quote it whole would be bad advice.
    if typed.isdecimal() and len(typed) < 4:
        return str(int(typed))
    if _parses(f"value = {typed}"):
        return typed
    return _TRUTHS.get(typed.lower()) or _quoted(typed.strip(_QUOTES))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _parses(line: str) -> bool:
    # The cap keeps a long dotted name, which takes minutes, from the parser.
    try:
        return len(line) < 500 and bool(tomllib.loads(line))
    except ValueError:
        return False
