"""Insults, and invitations to talk or pay somewhere else. Disguises are already undone."""

import re
from collections.abc import Iterable, Iterator

from sac.compliance.reading import Reading
from sac.compliance.spans import Rule, Span
from sac.compliance.vocabulary import MAIL_HOSTS, MESSENGERS, NETWORKS, RIVALS, RUDE


def _any(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9])(?:{'|'.join(alternatives)})(?![a-z0-9])")


def _either(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(words)})"


_WORDS = r"(?: [a-z0-9$%,-]{1,15}){0,3}?"
_APP = _either([*MESSENGERS, *NETWORKS, "whats app", "what's ?app", "tik tok"])
_OURS = r"(?:noss[oa]s?|meu|minha)"
_YOURS = r"(?:seu|teu|sua)"
_BY = r"(?:no|na|nas|pelo|pela|por|pro|via|em|para o)"
_TALK = (
    r"(?:cham(?:a|e|ar|em)|fal(?:a|e|ar|amos)|contato|contate|ach[ae]|procur(?:a|e|ar)"
    r"|sig(?:a|am)|segue"
    r"|adicion(?:a|e)|add|atend(?:o|emos|imento)|combin(?:a|e|ar|amos)|convers(?:a|e|ar|amos)"
    r"|mand(?:a|e|o)|envi(?:e|o|amos)|escreva|respond(?:o|emos)|estamos)"
)
_DEAL = (
    r"(?:pag(?:a|ar|ue|ando|amento)|fech(?:o|ar|amos|ando)|gente fecha|vend(?:o|a|er|emos)"
    r"|fa(?:co|zemos)|desconto(?: se for)?"
    r"|compr(?:a|e|ar|ando)|negoci(?:a|o|ar|amos)|combin(?:a|ar|amos)|acert(?:a|ar|amos)|pix)"
)
_PLATFORM = r"(?:mercado ?(?:livre|pago)|ml|plataforma)"

_PROFANITY = _any(
    *RUDE,
    r"(?:no|seu|teu|do|um|meu) (?:c[ .]?u+|c\*)",
    r"(?:seu|sua|deixa de ser|voce e(?: muito| um| uma)?) (?:burr[oa]|trouxa|anta|jumento"
    r"|retardad[oa]|palhac[oa]|safad[oa]|estupid[oa]|pilantra)",
    r"(?:vai|va) (?:se (?:ferrar|lascar|danar)|(?:pro|para o) inferno|cagar|a merda)",
    r"chupa (?:meu|minha) (?:pau|rola|pica)|ench(?:e|er|a) o (?:meu )?saco(?! d[eoa]| com)",
)
_SOCIAL = _any(
    rf"{_TALK}{_WORDS} {_BY}(?: {_OURS})? (?:face|fb|ig|direct|dm|inbox|pv|verdinho)",
    r"(?:marketplace|grupo|pagina) do face",
    rf"{_OURS} (?:face(?! )|ig|redes sociais)|link (?:na|da) bio|(?:nas|pelas) redes sociais",
    rf"{_OURS} (?:canal|perfil|pagina|grupo) [dn]o {_APP}",
    r"(?:app|aplicativo|telefoninho) verd(?:e|inho)|(?:siga|segue)(?:-nos| a gente"
    r"| nossa (?:loja|pagina))",
)
_PAYMENT = _any(
    rf"chave (?:d[oe] )?pix|{_OURS} pix|pix (?:direto|na chave|copia e cola)|pix ?:(?! ?r\$)",
    r"(?:faz|faca|fazer|manda|mande|passo|passa|envie|envia)(?: um| o) pix"
    rf"(?![^.!?]{{0,40}}\b(?:{_PLATFORM}|checkout)\b)",
    r"me pag(?:a|ue) (?:no|por|via|em) (?:pix|dinheiro)|minha chave e",
    r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|picpay|paypal|link de pagamento",
    r"(?:deposit(?:o|e|a|ar)|transf(?:erencia|ira|ere|erir)|ted)"
    rf"(?: (?:bancari[oa]|diret[oa]|em conta)|{_WORDS} (?:na|para|pra)(?: a)? {_OURS} conta)",
    r"dados bancarios|ag(?:encia|\.)?:? \d{3,5}(?:-\d)?,? (?:e )?(?:conta|cc|c/c)",
    rf"{_DEAL}(?: (?:o|a|isso|direto|negocio|pagamento|diferenca|frete|mais|barato|\d+)){{0,3}}"
    r" por fora(?! (?:e por dentro|d[aoe] (?!ml|mercado|plataforma|site)))",
    r"por fora,? (?:eu )?(?:(?:sai|fica|e) (?:mais (?:barato|em conta)|(?:por )?(?:r\$|\d+ reais))"
    r"|sai por|faco|consigo"
    r"|tem desconto)",
)
_ELSEWHERE = _any(
    *RIVALS,
    rf"fora d[oa] (?:{_PLATFORM}|site)|fora daqui|sem (?:as? )?taxas? d[oa] {_PLATFORM}",
    rf"{_OURS} (?:site|e-?mail|telefone|loja virtual|(?:numero|contato)(?! d[eoa]\b| com))",
    rf"site da (?:nossa )?loja|sem passar pel[oa] (?:{_PLATFORM}|site)",
    rf"(?:pass[ae]|mand[ae]|deix[ae]|inform[ae]|envi[ae]|qual)(?: [oe]){{0,2}} {_YOURS} "
    r"(?:telefone|cel|contato|e-?mail|numero(?! d[eoa]\b)(?! que))",
    rf"{_TALK}(?! com (?:a transportadora|os correios|o fabricante|o fornecedor))"
    rf"{_WORDS} {_BY} (?:telefone|privado|particular)",
    r"me (?:pass|mand)[ae] o (?:contato|telefone)|televendas|d[ae] um google",
    r"(?:mand[ae]|envie)(?:-nos)? (?:um )?e-?mail|me lig(?:a|ue)|te lig(?:o|ue)",
    r"lig(?:a|ue) (?:pra|para) (?:a )?(?:gente|nos|mim|loja)",
    rf"(?:procur|pesquis|busqu?|jog|digit)[ae]r?{_WORDS}(?: loja)? no google(?! play| home| maps)",
    r"(?:compr[ae]r?|comprando|fech[ae]r?|negoci[ae]r?) diret(?:o|amente) "
    r"(?:com a gente|conosco|comigo|na loja)",
)
# "Não vendemos por fora" declines; "não perca, chama no zap" does not.
_REFUSAL = re.compile(
    r"\b(?:nao|nunca|nem|proibido) (?:(?:e permitido|[a-z]+mos|posso|pode|tem|tenho|possui"
    r"|aceit[oa]|passar|informar|vendo|faco)(?: (?!mas|so|apenas|cham)[a-z-]+){0,4} )?$"
)

_NAMED = _any(_APP, _either(MAIL_HOSTS))
_INVITES = re.compile(
    rf"\b(?:{_OURS}|{_YOURS}|{_TALK}{_WORDS} {_BY}|mand[ae] um"
    r"|(?:qualquer coisa|duvidas?),?(?: no)?) $"
)
# Phones, watches and televisions do run these apps, and saying so is product talk.
_A_FEATURE = re.compile(
    r"\b(?:compative(?:l|is)|roda|rodam|funcionam?|suporta|suporte a|instala\w*|baix\w+|apps?"
    r"|aplicativos?|notificac\w+|recebe|mostra|exibe|le|acessa|acesso|videos?|lives?|fotos?"
    r"|chamadas?|audios?|ideal|otim[oa]|serve|grava\w*|posta\w*|usar|uso|assist\w+|vem com"
    r"|aparelho|celular|relogio|smartwatch|tablet|tv|abre|sincroniza|alertas?|conta d[oe]"
    r"|botao|tecla)\b[^.!?]*$"
)
_WORKS = re.compile(r" (?:funciona|roda|abre|ja vem|vem instalado)\b")


def find_phrases(reading: Reading) -> Iterator[Span]:
    yield from reading.find(_PROFANITY, Rule.PROFANITY)
    for pattern, rule in (
        (_SOCIAL, Rule.SOCIAL),
        (_PAYMENT, Rule.PAYMENT),
        (_ELSEWHERE, Rule.ELSEWHERE),
    ):
        for match in pattern.finditer(reading.text):
            if not _REFUSAL.search(reading.before(match.start())):
                yield reading.span(*match.span(), rule)
    for match in _NAMED.finditer(reading.text):
        if _names_a_channel(reading, match):
            rule = Rule.EMAIL if match[0] in MAIL_HOSTS else Rule.SOCIAL
            yield reading.span(*match.span(), rule)


def _names_a_channel(reading: Reading, match: re.Match[str]) -> bool:
    before = reading.before(match.start())
    if not reading.as_written(*match.span()).isalpha() and match[0].isalpha():
        return True  # nobody disguises a feature
    if _REFUSAL.search(before):
        return False
    is_a_feature = _A_FEATURE.search(before) or _WORKS.match(reading.after(match.end()))
    return bool(_INVITES.search(before)) or not is_a_feature
