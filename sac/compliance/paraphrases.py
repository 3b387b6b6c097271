"""Invitations that name no channel, told by two ideas that meet in one sentence.

Neither "pagar" nor "em mãos" offends alone. A wording that is added to an idea counts beside
every wording of the other.
"""

import re
from collections.abc import Iterator

from sac.compliance.reading import Reading
from sac.compliance.spans import Rule, Span

_PLATFORM = r"(?:mercado ?(?:livre|pago)|ml|meli|plataforma)"
# Any other word between two ideas may change the subject: "pague hoje e terá em mãos na sexta".
_FILLER = (
    r"(?:[oae]|um|uma|de|me|te|lhe|voce|gente|isso|disso|sobre|ess[ae]|tudo|so|tambem|ate|ja|aqui"
    r"|se|for|ser|pode|feito|melhor|direto|vista|valor|diferenca|resto|restante|metade|frete"
    r"|produto|pedido|compra|pagamento|negocio|detalhes|[oa]s|assunto|preco"
    r"|agora|hoje|depois|somente|apenas|mesmo|com voce|r\$|[\d,%]{1,8})"
)


def _beside(first: str, second: str) -> str:
    return rf"\b(?:{first})(?: {_FILLER}){{0,4}} (?:{second})\b"


def _near(first: str, second: str) -> str:
    return rf"\b(?:{first})\b[^.!?;]{{1,45}}?\b(?:{second})\b"


_US = r"(?:comigo|conosco|com a gente|(?:para|pra) (?:mim|nos|a gente|gente))"
_PAY = r"pag(?:a|ar|ue|ando|amento)|acert(?:a|ar|amos)|aceit(?:o|amos)|parcel(?:o|ar|amos)|desconto"
_IN_PERSON_OR_BY_BANK = (
    r"(?:(?:por|via|com|na|em) )?(?:transferencia|ted|deposito)(?! de)"
    r"|(?:em|no) dinheiro|dinheiro vivo|em especie|em maos|pessoalmente|no balcao|na loja fisica"
    r"|(?:na|no ato da|na hora da) (?:entrega|retirada)|(?:quando|ao) (?:receber|retirar|buscar)"
    r"|(?:ao|pro|para o|com o) (?:motoboy|entregador)|na (?:minha|nossa) (?:conta|maquininha)"
)
_BY_BANK_OR_CASH = (
    r"(?:por|via|com) (?:ted|deposito|transferencia)(?! de)|(?:no|em) dinheiro(?! de)|em especie"
)
_DEAL = (
    r"pag(?:a|ar|ue|ando|amento)|acert(?:a|ar|amos)|fech(?:a|e|ar|amos|ando|o)|negoci\w{1,4}"
    r"|compr(?:a|e|ar|ando)|vend(?:o|er|emos)|pix|transf(?:ere|ira|erir)|deposit[ae]r?"
)
_WITHOUT_THE_PLATFORM = (
    rf"diret(?:o|inho|amente) {_US}|entre (?:nos|a gente)|so nos dois"
    rf"|sem (?:[oa] |usar [oa] |envolver [oa] )?(?:intermediarios?|atravessador|{_PLATFORM})"
)
_TALK = (
    r"(?:convers|fal|trat|combin|negoci|fech)(?:a|e|o|ar|amos|armos)|papo|negocio"
    r"|resolv(?:e|o|er|emos)|me (?:cham|procur)[ae]|atend(?:o|emos)|explico"
)
_SOMEWHERE_ELSE = (
    r"(?:em|por|para|pra|n)(?: um| algum)? ?outr[oa] (?:canal|meio|lugar|via|app|aplicativo|site"
    rf"|plataforma|rede)|longe d(?:aqui|[oa] {_PLATFORM})|em off"
    r"|no (?:sigilo|reservado|particular|privado)"
)
# Without "falar" and "conversar", which a headset or a webcam also does.
_ARRANGE = r"(?:trat|combin|negoci|fech|acert)(?:a|e|o|ar|amos)|resolv(?:e|o|er|emos)|explico"
_BY_A_CALL = (
    r"(?:por|numa|em uma) (?:telefone|ligacao|videochamada|chamada de video|sms|torpedo|e-?mail)"
)
_AVOID = r"sem(?: pagar)?|(?:fug|evit|escap|economiz|livr|dribl|tir|descont)\w{1,4}(?: d?as?)?"
_FEES = rf"comiss(?:ao|oes)|(?:taxas?|tarifas?|porcentagem) (?:daqui|d[oa] (?:{_PLATFORM}|site))"
_CONTACT = (
    r"(?:nosso|meu)s? contatos?(?! com)"
    r"|(?:passar|informar) (?:o )?(?:contato|telefone|numero),? mas"
    r"|(?:telefone|numero|celular|contato) (?:da loja|do vendedor|(?:de|para|pra) contato)"
    r"|(?:cham[ae]r?|lig(?:a|ar|ue)|oi|mensagem|fal[ae]r?) (?:no|pro|pelo|para o|naquele) "
    r"(?:numero|telefone|contato)"
    rf"|como (?:falar {_US}|(?:me|nos) (?:achar|encontrar|chamar|contatar))"
)
_HIDING_PLACE = (
    r"fotos?|imagem|imagens|logo(?:tipo|marca)|[nd]o logo|banner|descricao|embalagem|caixa"
    r"|cartao(?:zinho)?|panfleto|folheto|encarte|etiqueta|nota fiscal|perfil"
)
_LOOK_US_UP = (
    r"nome d[ae] (?:nossa |minha )?(?:loja|empresa)|nosso nome"
    r"|(?:nos|me) (?:ach|encontr|procur)[ae]r?"
    r"|(?:ach|encontr|procur|pesquis|busc|busqu)[ae]r? (?:a gente|por nos|(?:a |pela )?nossa loja)"
)
_THE_WEB = r"n[ao]s? (?:internet|net|web|google|buscador(?:es)?|navegador|redes|maps)"
_OWN_SHOP = (
    r"n[ao] (?:noss[oa] |meu |minha )?(?:loja (?:fisica|propria)|showroom|e-?commerce|site proprio)"
    r"|(?:vem|venha|vir|pass[ae]r?) (?:aqui |la )?(?:na|ate a) (?:nossa )?loja"
    rf"|(?:vem|venha) aqui|diret(?:o|amente) {_US}"
    r"|(?:em |n)outr[oa] (?:site|plataforma|marketplace)"
)
_BETTER_DEAL = (
    r"mais (?:barato|em conta)|(?:preco|valor) (?:e |fica )?(?:bem )?(?:melhor|menor|especial)"
    r"|(?:melhor|menor|outro) (?:preco|valor)|desconto|(?:por|sai|paga) menos|precinho"
    r"|(?:sai|faco|fazemos) por (?:r\$ ?)?\d+|abat(?:er|o)|(?:tiro|baixo) (?:r\$ ?)?\d+|off"
)
_ASK = r"(?:pass|mand|deix|inform|envi)[ae]r?|qual|preciso"
_A_WAY_TO_REACH = (
    r"(?:seu )?(?:telefone|numero|celular|e-?mail|forma|meio) (?:de|para|pra) contato"
    r"|(?:um|algum) (?:contato|telefone|e-?mail)(?= seu| que| p(?:a?ra) (?:eu|a gente)|[.,!?]|$)"
    r"|numero(?= que (?:[a-z]+ ){1,2}(?:te |lhe )?(?:retorn|lig|cham))"
)

_PAIRS = {
    Rule.PAYMENT: (
        _beside(_PAY, _IN_PERSON_OR_BY_BANK),
        _beside(_DEAL, _WITHOUT_THE_PLATFORM),
        _beside(_AVOID, _FEES),
        _beside(r"pix", r"(?:na|para a|pra) (?:minha|nossa) conta|(?:para|pra) mim"),
        _beside(r"(?:envi|mand)(?:o|amos)", rf"(?:cobranca|boleto) {_BY_A_CALL}"),
        _near(_BY_BANK_OR_CASH, _BETTER_DEAL),
        _beside(r"(?:fug|escap|dribl)\w{1,4}", r"d?as? (?:taxas?|tarifas?)(?! de)"),
        _beside(r"(?:minha|nossa) chave", r"aleatoria"),
    ),
    Rule.ELSEWHERE: (
        _beside(_TALK, _SOMEWHERE_ELSE),
        _beside(_ARRANGE, _BY_A_CALL),
        _beside(_ASK, _A_WAY_TO_REACH),
        _beside(r"pedido|compr[ae]r?|peca", r"(?:pelo|no) nosso (?:app|aplicativo|portal)"),
        _near(_OWN_SHOP, _BETTER_DEAL),
        _near(_BETTER_DEAL, _OWN_SHOP),
        _near(_CONTACT, _HIDING_PLACE),
        _near(_HIDING_PLACE, _CONTACT),
        _near(r"somos|estamos", r"(?:em todas as|nas) redes(?! de)"),
        _near(_LOOK_US_UP, _THE_WEB),
        _near(
            r"qr ?-?code", rf"(?:fal|convers)ar (?:{_US}|com (?:um|o|nosso) (?:vendedor|atendente))"
        ),
    ),
}
_PATTERNS = {rule: [re.compile(pair) for pair in pairs] for rule, pairs in _PAIRS.items()}
# These deny the platform itself, so a denial does not excuse them.
_NOT_HERE = re.compile(
    r"\bnao (?:precisa )?(?:compr[ae]r?|finaliz[ae]r?|fech[ae]r?|pag(?:a|ue|ar))(?: a compra)? "
    rf"(?:(?:por )?aqui|(?:pel|n)[oa] (?:{_PLATFORM}|site))\b(?! (?:sem|antes|ainda))"
    rf"|\b(?:sem ser|que nao seja) (?:(?:por )?aqui|(?:pel|n)[oa] {_PLATFORM})\b"
    rf"|\btir(?:a|ar|amos|ando) [oa] {_PLATFORM} d[oa] (?:jogada|meio|caminho|negocio)\b"
)
_EXCUSE = re.compile(
    r"\b(?:(?:nao|nunca|nem|jamais)(?! (?:\w+ )?(?:passar|informar)\b.*\bmas\b)|proibido|golpe"
    rf"|(?:pel|n|dentro d)[oa] (?:propri[oa] )?(?:{_PLATFORM}|checkout|carrinho|chat)|por aqui)\b"
)
_CLAUSE_END = re.compile(r"[.!?;,:]| mas | que eu ")


def find_paraphrases(reading: Reading) -> Iterator[Span]:
    yield from reading.find(_NOT_HERE, Rule.ELSEWHERE)
    for rule, patterns in _PATTERNS.items():
        for match in (match for pattern in patterns for match in pattern.finditer(reading.text)):
            if not _is_excused(reading, match):
                yield reading.span(*match.span(), rule)


def _is_excused(reading: Reading, match: re.Match[str]) -> bool:
    """Its clause declines the offer, or places it on Mercado Livre."""
    before = _CLAUSE_END.split(reading.before(match.start()))[-1]
    after = _CLAUSE_END.split(reading.after(match.end()))[0]
    return bool(_EXCUSE.search(f"{before}{match[0]}{after}"))
