"""Whether a text tells the customer that a person is taking over now. Pure."""

import re

from core.text import fold

_PERSON = (
    r"(?:atendentes?|atendimento humano|humano|pessoa|alguem|equipe|time|especialistas?"
    r"|consultora?|vendedora?|colega|responsavel|gerente|supervisora?|setor|departamento|suporte"
    r"|comercial|financeiro)"
)
_WILL = r"(?:vou|vamos|irei|iremos|estou|estamos|estarei|acabei de|deixa eu) (?:ja |te |lhe )*"
_HANDS_OVER = (
    rf"(?:{_WILL}(?:transferi|encaminha|(?:re)?passa|(?:re)?direciona|conecta|coloca)(?:r|ndo|-l\w)"
    r"|transf(?:iro|eri|erindo|erirei)|encaminh(?:o|ei|ando|arei)|(?:re)?pass(?:o|ei))"
)
_CALLS = rf"(?:{_WILL}(?:chama|aciona)(?:r|ndo)|cham(?:o|ei|arei)|acion(?:o|ei))"
_PROMISE = re.compile(
    rf"\b(?:{_HANDS_OVER}(?: \S+){{0,6}} (?:para|pr[ao]|ao?|com)(?: \S+){{0,3}} {_PERSON}"
    rf"|{_CALLS}(?: \S+){{0,3}} {_PERSON}"
    rf"|{_WILL}(?:transferi-l[oa]|transferi(?:r|ndo) (?:voce|(?:o )?seu atendimento))"
    r"|(?:vou|irei|estou) (?:te|lhe) transferi(?:r|ndo)"
    r"|(?:voce|atendimento|conversa) (?:sera|vai ser|esta sendo|foi) (?:transferid|encaminhad)[oa]"
    rf"|{_PERSON} (?:ja )?(?:vai|ira) (?:te atender|atender voce|atende-l[oa]|assumir"
    r"|(?:continuar|falar) com voce))\b"
)
# An offer, a condition, a later step or a denial.
_NOT_NOW = re.compile(
    r"\b(?:se|(?<!seu )(?<!o )caso|quer(?:e[mr])?|prefere|posso|quando|assim que|depois|apos|antes"
    r"|em seguida|(?:ao|no) (?:final|fim)|com (?:isso|(?:os|esses) (?:dados|detalhes))"
    r"|para (?:que )?eu|nao (?:vou|vamos|irei|te|transfiro))\b"
)


def promises_transfer(text: str) -> bool:
    sentences = map(fold, re.split(r"[.!?;\n]", text.replace("*", "")))
    return any(_PROMISE.search(each) and not _NOT_NOW.search(each) for each in sentences)
