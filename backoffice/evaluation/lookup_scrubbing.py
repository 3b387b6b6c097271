"""A real conversation's lookups as recorded answers, without the person in them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from agents.lookups.running import Outcome
from backoffice.evaluation.scrubbing import NAME, Personal, Scrubber
from core.text import fold

# A system may know what the customer never typed, so a field's name has to tell.
_PERSON = re.compile(
    r"nome|name|cliente|customer|destinatario|recipient|titular|paciente|responsavel|receb\w+.?por"
)
_THING = re.compile(r"produto|product|ite[mn]|servico|transportadora|carrier")
_DETAIL = re.compile(
    r"endereco|address|logradouro|rua|street|bairro|cidade|city|complemento|nascimento|birth"
    r"|placa|rastre|tracking|\brg\b|cpf|cnpj|documento|pix|linha.?digitavel"
)


def named_in_answers(lookups: Iterable[Mapping[str, Any]]) -> Iterator[Personal]:
    for lookup in lookups:
        yield from _personal(lookup["arguments"], "")
        if lookup["outcome"] == Outcome.FOUND:
            yield from _personal(json.loads(lookup["text"]), "")


def recorded(lookup: Mapping[str, Any], scrubber: Scrubber) -> dict[str, Any]:
    text = lookup["text"]
    if lookup["outcome"] == Outcome.FOUND:
        text = json.dumps(_scrubbed(json.loads(text), scrubber), ensure_ascii=False)
    return {**lookup, "arguments": _scrubbed(lookup["arguments"], scrubber), "text": text}


def _personal(value: object, path: str) -> Iterator[Personal]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _personal(inner, f"{path}.{fold(key)}")
    elif isinstance(value, list):
        for inner in value:
            yield from _personal(inner, path)
    elif isinstance(value, str) and _DETAIL.search(path):
        yield Personal("text", value, path.rpartition(".")[2].capitalize())
    elif isinstance(value, str) and _PERSON.search(path) and not _THING.search(path):
        yield Personal(NAME, value)


def _scrubbed(value: Any, scrubber: Scrubber) -> Any:
    if isinstance(value, dict):
        return {key: _scrubbed(inner, scrubber) for key, inner in value.items()}
    if isinstance(value, list):
        return [_scrubbed(inner, scrubber) for inner in value]
    clean = scrubber.scrub(str(value))
    return value if clean == str(value) else clean
