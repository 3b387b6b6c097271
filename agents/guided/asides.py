"""Telling an answer from a remark that merely came in its place."""

import re

from agents.guided.understanding.language import PREAMBLE, is_filler, is_proper_name, says, without

_POSTPONING = (
    r"^(?:espera|espere|perai?|calma|aguard[ae])(?: ai| um \w+| so| que|$)"
    r"|(?:so )?um (?:moment|minut|instant|segund)(?:o|e|inho)$"
    r"|(?:vou|preciso|tenho que|deixa(?: eu)?|xo) (?:\w+ )?"
    r"(?:ver|olhar|pegar|procurar|perguntar|pensar|consultar|conferir|confirmar|checar|falar)"
    r"(?: aqui| com| pr[ao]| para| (?:o|a) (?:documento|numero|dado)"
    r"| e |$| depois| melhor| primeiro)"
    r"|(?:ja|depois|mais tarde|daqui a pouco) (?:eu )?(?:te |lhe )?"
    r"(?:mando|passo|envio|falo|digo|volto|respondo|informo|vejo|continuo)"
    r"|(?:mando|passo|envio|falo|digo|volto|respondo|informo|vejo|continuo) (?:depois|mais tarde)"
    r"|(?:estou|to|tou) (?:dirigindo|ocupad[oa]|sem tempo|no transito|n?(?:uma|em) reuniao)"
)
_ABOUT_THE_CHAT = (
    r"(?:nao|n) (?:entendi|compreendi)|(?:pode|poderia) repetir"
    r"|ja (?:te )?(?:falei|disse|mandei|passei|informei)"
    r"|(?:mandei|digitei|escrevi|enviei|mensagem|conversa) (?:errad[oa]|sem querer)"
    r"|foi (?:engano|mal)|(?:achei|ta|esta|ficou|muito|meio|que) (?:\w+ )?(?:caro|demorado|salgado)"
    r"|^(?:menu|voltar|ajuda|pular|errei)$"
)
# Words that sentences have and that names of people, places and companies almost never do.
_SENTENCE = (
    r"eu|me(?= )|te|tem|voces?|vcs?|isso|disso|isto|que|qual|quais|quanto|quando|onde"
    r"|porque|pq|mas|tambem"
    r"|ainda|ja|antes|depois|agora|hoje|amanha|ontem|estou|to(?= )|esta|estava|foi|vou|tinha|tenho"
    r"|quer(?:o|ia)|precis[oa]|precisava|gostaria|posso|pode|consigo|acho|achei|sei|saber|lembro"
    r"|esqueci|duvida|pergunta|precos?|prazos?|descontos?|pagar|pagamento|pix|boleto|frete|urgente"
)
# A company or a street may have these; a person's name does not.
_NOT_IN_A_NAME = (
    r"^[ao]s?|uma?|meus?|minhas?|em|com|sem|para|pra|por|pel[ao]|mesmo|muito|obrigad[oa]|k{2,}"
    r"|fica"
)
_RESUMING = r"^(?:pronto|voltei|achei|segue|aqui esta|desculp[ae] (?:a|pela) demora)$"
_NOT_APPLICABLE = r"^(?:eu )?(?:trabalho|(?:ainda )?nao (?:tenho|possuo|sou|se aplica|trabalho))"
_PLACE = r"rua|r|avenida|av|travessa|alameda|rodovia|estrada|praca|quadra|sitio|fazenda"


def is_postponing(text: str) -> bool:
    return says(_POSTPONING, text) and not is_proper_name(text)


def is_aside(text: str) -> bool:
    """It puts off the answer, or talks about the conversation itself."""
    if is_filler(text) or is_filler(without(PREAMBLE, text)) or is_postponing(text):
        return True
    return says(_ABOUT_THE_CHAT, text) and not is_proper_name(text)


def without_opening(text: str) -> str:
    """From the first clause that says something: "Bom dia, voltei. Ana Lima" gives the name."""
    while match := re.match(r"([^,.!]{2,})(?:[,.!]+\s*|$)", text):
        if not (is_aside(match[1]) or says(_RESUMING, match[1])):
            break
        text = text[match.end() :]
    return text


def is_sentence(text: str) -> bool:
    """Where a short value is due, such as a name or a city, a sentence is about something else."""
    is_address = says(rf"^(?:{_PLACE})|(?:{_PLACE}) .*(?:\d+|sn|s n)", text)
    if is_proper_name(text) or is_address or says(_NOT_APPLICABLE, text):
        return False
    return says(_SENTENCE, text)


def could_be_a_name(text: str) -> bool:
    if re.search(r"[\d@]", text) or says("nao", text):
        return False
    return is_proper_name(text) or not (is_sentence(text) or says(_NOT_IN_A_NAME, text))
