"""Cases as YAML."""

from collections import Counter
from pathlib import Path
from typing import Any

import yaml
from django.utils.translation import gettext as _

from backoffice.evaluation.case_format import CaseSpec, InvalidCases, parse_case
from backoffice.yaml_problems import cut_values, syntax_problem
from core.text import decode, storable


class _TextLoader(yaml.SafeLoader):
    """Leaves scalars as they were written: to YAML, the CEP 01310100 is an octal number."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        """YAML keeps the last of two equal keys, so a forgotten “- ” would swallow a case."""
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _value in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    cause = _("This key is repeated on line %d.") % (key.start_mark.line + 1)
                    raise InvalidCases(f"{storable(key.value)}: {cause}")
                seen.add(key.value)
        return node


def _as_written(loader: _TextLoader, node: yaml.Node) -> str:
    return loader.construct_yaml_str(node)


for _kind in ("int", "float", "bool", "timestamp"):
    _TextLoader.add_constructor(f"tag:yaml.org,2002:{_kind}", _as_written)


def load_yaml(source: str) -> Any:
    try:
        loaded = yaml.load(source, _TextLoader)
    except yaml.reader.ReaderError:
        raise InvalidCases(_("It is not UTF-8 text, or holds a control character.")) from None
    except yaml.MarkedYAMLError as error:
        raise InvalidCases(syntax_problem(error, source)) from None
    except (RecursionError, ValueError, OverflowError):
        raise InvalidCases(_("The file is not valid YAML.")) from None
    if cut := dict.fromkeys(cut_values(source)):
        raise InvalidCases(*cut)
    return loaded


def read_cases(source: str) -> list[CaseSpec]:
    """Raises InvalidCases, with every problem of every case."""
    entries = load_yaml(source)
    if not isinstance(entries, list) or not entries:
        raise InvalidCases(_("The file must be a list of cases, each starting with “- name:”."))
    cases, problems = [], []
    for number, entry in enumerate(entries, 1):
        try:
            cases.append(parse_case(entry))
        except InvalidCases as error:
            name = entry.get("name") if isinstance(entry, dict) else None
            label = _("case %d") % number + (f" ({name})" if isinstance(name, str) else "")
            problems += [f"{label}: {problem}" for problem in error.problems]
    names = Counter(case.name for case in cases)
    problems += [_("The name “%s” is repeated.") % name for name in names if names[name] > 1]
    if problems:
        raise InvalidCases(*problems)
    return cases


def read_file(path: Path) -> list[CaseSpec]:
    try:
        return read_cases(decode(path.read_bytes()))
    except OSError as error:
        raise InvalidCases(_("Cannot read it") + f" ({error.strerror}).") from None
