"""An item's parameters: how each is asked, and what answers it."""

import re
from collections.abc import Mapping

from agents.guided import menus
from agents.guided.asides import is_aside, is_sentence
from agents.guided.understanding.language import NUMBERS, is_no, is_yes, number, says, words
from agents.guided.understanding.matching import keywords, named, one_of, same_word
from agents.profile import Parameter, Service
from core.text import fold

DOES_NOT_KNOW = r"nao sei|nao tenho certeza|a definir"


def unknown(service: Service, known: Mapping[str, object]) -> list[Parameter]:
    return [p for p in service.parameters if known.get(p.key) in (None, "")]


def question(parameter: Parameter) -> str:
    choices = parameter.choices
    if all(choice[:1].isdigit() for choice in choices):  # numbering numbers would confuse
        return f"{parameter.question} ({', '.join(choices)})" if choices else parameter.question
    return f"{parameter.question}\n{menus.numbered(choices)}"


def _is_quantity(parameter: Parameter) -> bool:
    return not parameter.choices and says("quant[oa]s|quantidade", parameter.question)


def answers(service: Service, missing: list[Parameter], text: str) -> dict[str, str]:
    """Each message of a burst answers the next question, if it fits."""
    learnt: dict[str, str] = {}
    for line in text.splitlines():
        if not (left := [p for p in missing if p.key not in learnt]):
            break
        if value := _answer(left[0], line):
            learnt[left[0].key] = value
        learnt = volunteered(service, left, line) | learnt
    return learnt


def _answer(parameter: Parameter, line: str) -> str | None:
    choices = parameter.choices
    if choices and all(choice[:1].isdigit() for choice in choices):
        by_number = [choice for choice in choices if words(choice)[:1] == words(line)]
        return by_number[0] if len(by_number) == 1 else one_of(line, choices)
    if choices:
        meant = "sim" if is_yes(line) else "não" if is_no(line) else line
        return menus.pick(line, choices) or one_of(line, choices) or one_of(meant, choices)
    if says(DOES_NOT_KNOW, line):
        return line
    if _is_quantity(parameter):
        if is_aside(line) or not (numbers := _amounts(line)):
            return None
        is_plain = len(numbers) == 1 and not says("mil|de|duzias?|centos?|mei[oa]", line)
        return str(numbers[0]) if is_plain and not re.search(r"-\d|[.,]0", line) else line
    is_open = says("qual|quais|quando|onde|como|que|quem|quanto", parameter.question)
    return None if is_aside(line) and (is_open or not is_yes(line)) else line


def _amounts(line: str) -> list[int]:
    """Neither a price nor the article of "um amigo me indicou" is one."""
    said = words(re.sub(r"(?i)R\$ ?[\d.,]+|[\d.,]+ reais", " ", line))
    if is_sentence(line) and said[-1:] not in (["um"], ["uma"]) and not says("so|apenas", line):
        said = [word for word in said if word not in ("um", "uma")]
    return [n for n in map(number, said) if n]


def volunteered(service: Service, missing: list[Parameter], text: str) -> dict[str, str]:
    """Choices and quantities said before being asked for."""
    learnt = {}
    for parameter in missing:
        # "Sim" or "2" in an earlier message was the answer to something else.
        telling = [c for c in parameter.choices if len(c) > 3 and not c.isdigit()]
        rivals = {c for p in service.parameters if p != parameter for c in p.choices}
        found = named(text, telling, lambda choice: [choice])
        if len(found) == 1 and found[0] not in rivals:
            learnt[parameter.key] = found[0]
        elif _is_quantity(parameter) and (count := _count(service, parameter, text)):
            learnt[parameter.key] = count
    return learnt


def _count(service: Service, parameter: Parameter, text: str) -> str:
    """The number before the thing that the question counts."""
    things = keywords(parameter.question)
    if sum(map(_is_quantity, service.parameters)) == 1:
        choices = (choice for p in service.parameters for choice in p.choices)
        things += keywords(" ".join(["unidades", *service.price.split()[-1:], *choices]))
    spelt = "|".join(word for word, n in NUMBERS.items() if n > 1)
    pattern = rf"(?<![\w.,/-])([0-9]+(?:\.[0-9]{{3}})*|{spelt}) ([a-z]{{3,}})"
    counts = [
        str(NUMBERS.get(count, count)).replace(".", "")
        for line in text.splitlines()
        for count, thing in re.findall(pattern, fold(line))
        if any(same_word(thing, word) for word in things)
        and not says(rf"(?:{spelt}|cento) e {count}", line)
    ]
    return counts[-1] if counts else ""
