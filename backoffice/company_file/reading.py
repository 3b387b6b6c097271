"""YAML to plain data. Every scalar stays text, since only its field knows what `007` means."""

import re
from collections.abc import Mapping
from typing import Any

import yaml
from django.utils.translation import gettext as _

from backoffice.company_file.problems import InvalidCompanyFile, Problems, below, printable
from backoffice.yaml_problems import cut_values, syntax_problem
from core.text import decode, storable

_VARIABLE = re.compile(r"\$\$\{|\$\{(\w+)\}|\$\{")
_NULL, _MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"
_MAX_DEPTH = 8  # deeper than any key, and the end of an alias that holds itself
MAX_BYTES = 100 * 1024 * 1024  # an export of the largest catalog fits
_SPARE_VALUES = 100_000  # that aliases may add, besides two for each character of the file


def escape(text: str) -> str:
    return text.replace("${", "$${")


def read(source: str | bytes, environ: Mapping[str, str], problems: Problems) -> dict[str, Any]:
    if len(source) > MAX_BYTES:
        message = _("The file is larger than %(limit)d MB. Split it into parts.")
        raise InvalidCompanyFile(message % {"limit": MAX_BYTES // 2**20})
    root = _compose(decode(source) if isinstance(source, bytes) else source)
    if not isinstance(root, yaml.MappingNode) or not root.value:
        raise InvalidCompanyFile(_("The file is empty, or has no section such as “company:”."))
    return _Reader(environ, problems, _SPARE_VALUES + 2 * len(source)).mapping(root, "", 0)


def _compose(source: str) -> yaml.Node | None:
    # PyYAML's own messages quote the line, which may hold a secret.
    try:
        root: yaml.Node | None = yaml.compose(source, yaml.SafeLoader)
    except yaml.reader.ReaderError as error:
        message = _(
            "Position %d is not UTF-8 text, or is a control character. "
            "In your editor, choose “Save as” and the encoding UTF-8."
        )
        raise InvalidCompanyFile(message % error.position) from None
    except yaml.MarkedYAMLError as error:
        raise InvalidCompanyFile(syntax_problem(error, source)) from None
    except (RecursionError, ValueError, OverflowError):
        raise InvalidCompanyFile(_("The file is not valid YAML.")) from None
    if cut := dict.fromkeys(cut_values(source)):
        raise InvalidCompanyFile(*cut)
    return root


class _Reader:
    def __init__(self, environ: Mapping[str, str], problems: Problems, room: int) -> None:
        self.environ, self.problems, self.room = environ, problems, room

    def value(self, node: yaml.Node, path: str, depth: int) -> Any:
        if depth > _MAX_DEPTH:
            raise InvalidCompanyFile(f"{path}: " + _("It is nested too deeply."))
        self.room -= 1 + len(node.value) // 100  # a long text counts as several values
        if self.room < 0:
            raise InvalidCompanyFile(f"{path}: " + _("Its aliases (*name) repeat too much."))
        if isinstance(node, yaml.MappingNode):
            return self.mapping(node, path, depth)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(v, f"{path}[{i}]", depth + 1) for i, v in enumerate(node.value)]
        if node.tag.startswith("!"):
            self.problems.add(path, _("Put quotes around a value that starts with “!”."))
        return None if node.tag == _NULL else self.text(node.value, path)

    def mapping(self, node: yaml.MappingNode, path: str, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, child in node.value:
            name = key.value if isinstance(key, yaml.ScalarNode) else "?"
            here = below(path, printable(name))
            value = self.value(child, here, depth + 1)
            if key.tag == _MERGE and isinstance(value, dict):
                merged |= value
                continue
            if name in own:
                line = key.start_mark.line + 1
                self.problems.add(here, _("This key is repeated on line %d.") % line)
            own[name] = value
        return merged | own

    def text(self, written: str, path: str) -> str:
        def replace(match: re.Match[str]) -> str:
            if match[0] == "$${":
                return "${"
            if not (name := match[1]):
                self.problems.add(path, _("Write a variable as ${NAME}, or $${ for a plain ${."))
            elif not self.environ.get(name):
                self.problems.add(path, _("The environment variable %s is not set.") % name)
            return self.environ.get(name or "", "")

        text = _VARIABLE.sub(replace, written)
        # Tools that write JSON spell an emoji as two surrogates, which this joins.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        if storable(text) != text:
            self.problems.add(path, _("It holds a NUL or a broken character."))
        return storable(text).strip()
