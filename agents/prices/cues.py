"""The Portuguese around a number that tells what it is. Patterns for folded text."""

import re


def _any(words: str) -> str:
    """Alternatives separated by white space; `_` stands for a space inside one."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


_HEDGE = _any(
    """so apenas somente uns umas mais exatos exatamente quase cerca_de em_torno_de por_volta_de
    na_casa_dos
    na_faixa_de perto_de em_media aproximadamente mais_ou_menos a_partir_de ate hoje agora mesmo
    sim tudo entre é de d[oa]s em por a pra para n?os fica sera final unitario total"""
)
_THEN = rf"(?:[ :=]{{1,3}}{_HEDGE}\b){{0,4}}[ :=]{{1,3}}$"

# Before a number.
COSTS = re.compile(
    r"\b"
    + _any(
        r"""cust(?:a|ar|am|o|ara|aria|ando|ou) sa(?:i|ir|em|ira|iria|indo|iu)_(?:por|a)
        cobr(?:o|a|am|amos|ado) precos? valor(?:es)? pag(?:a|am|ar|o|ou|aria|ue)
        tax(?:a|inha) tarifa frete precinho valorzinho descontinho acrescent\w+ diaria
        acrescimo adicional desconto mensalidade investimento multa sinal caucao saldo
        (?:\d+_?x|vezes|parcelas)(?:_sem_juros)?_de economiza"""
    )
    + _THEN
)
MAY_COST = re.compile(
    r"\b"
    + _any(
        r"""é sao era eram foi foram sera serao seria fica(?:m|r|ria|ndo|ra)? ficou sai sair saem
        da dar dao
        por_menos_de deu daria gira\w* em_media
        (?:es)?ta (?:es)?tao por total(?:iza|izando)? soma(?:m|ndo)? fa(?:co|z|zemos|zer)
        fech(?:o|a|amos|ar|ado) deix(?:o|a|amos|ar) continua segue ca(?:i|iu) baix(?:a|o|ou)
        sobe subiu (?:vai|passa|passou)_(?:pra|para|a) comeca(?:m|ndo)? parte varia vale
        pedimos pede arredond\w+ tir(?:o|ar|amos) abat\w+ combinado"""
    )
    + _THEN
    + r"|\b(?:fech[oa]|fechamos|deixo|faco)(?: \w+){1,3} (?:em|a) $"
)
COUNTS = re.compile(
    r"\b"
    + _any(
        """[oa]s? d[oa]s? n[oa]s? seus? suas? ess[ea]s? com para pra levando leve comprando pedindo
        temos tenho tem restam sobraram cabem vem vao rende serve atende quer precisa_de cada
        ate acima_de mais_de menos_de abaixo_de multiplos?_de em anotei"""
    )
    + r"(?: (?:uns|umas|so|apenas))? $|\b(?:rua|av|avenida|alameda|rodovia|praca)\b[^\d\n]*$"
)
NOT_MONEY = re.compile(
    r"\b"
    + _any(
        r"""numeros? numeracao no\. protocolo codigo senha ramal sala loja andar apto box mesa cep
        telefone whatsapp cpf cnpj nota_fiscal nf os(?=_é) tamanhos? medidas? largura altura
        comprimento espessura peso gramatura voltagem tensao potencia capacidade aro modelo versao
        ano dias? horarios? hora prazo idade quantidade minim[oa] maximo limite lote estoque
        validade garantia fator fps ph temperatura posicao opcao vagas? turma km"""
    )
    + r"(?: d[eoa]s? (?:seu |sua )?\w+| minim[oa]| maxim[oa])?(?:[ :]{1,3}(?:é|sao|de|d?o|vai|ate))"
    r"{0,3}[ :]{1,3}(?:\d+(?:, | e | ou | a | ao ))*$"
    r"|\b(?:pedido|nota|chamado)(?: é(?: o)?|:)? $|\b(?:das|as|pelas) $|\b0\d\d\d(?: \d+)* $"
    r"|\d[.,\d]* ?x $"
    r"|\d,\d\d por $(?<!9,\d\d por )(?<!\d\d,\d\d por )|\(\d\d\) $"
)
# Of those, the ones whose numbers may have two decimals.
DIMENSION = re.compile(
    r"largura|altura|compriment|espessura|peso|medida|tamanho|versao|(?:x|por) $"
)
GLUED_BEFORE = re.compile(r"(?:\w|#|\w[-/]|\d:)$")

# After a number.
GLUED_AFTER = re.compile(r"\w|[-/:]\d|°|\) ?\d")
MEASURE = re.compile(
    r" ?(?:x\b|[x/] ?\d|por \d++,\d|ou mais\b|em diante\b|e meia\b|as? \d+ ?h|as \d"
    r"|d[ae] (?:manha|tarde|noite|altura|largura|comprimento|profundidade|diametro)"
    r"|de (?:jan|fev|mar|abr|mai|jun|jul|ago|set|out|nov|dez)(?:eiro|ereiro|co|il|o|ho|osto"
    r"|embro|ubro)?\b|"
    + _any(
        """[mck]?m[23]? [mk]?g [mu]?l v w h hz mah gb tb pol un pb bp min vezes graus mes(?:es)?
        (?:metro|centimetro|litro|quilo|grama|polegada|dia|hora|minuto|semana|ano|unidade)s?
        (?:peca|amostra|parcela|volt|watt|ponto|tonelada)s? reac(?:ao|oes)"""
    )
    + r"\b)"
)
# Anything but a noun, which the number would be counting.
AFTER_A_PRICE = re.compile(
    r" *(?:$|[^\w ]|"
    + _any(
        """[oa]s? n[oa]s? pel[oa]s? por pr[oa] para cada com sem e ou mais mas ja so mesmo sim nao
        ne entao hoje agora ate se em de d[oa]s? fechado certinho redondos? tudo total apenas
        mensa(?:l|is) fixos? off inclu\\w+ pagando levando dependendo conforme aqui ta ok que
        porque pois quando direto ainda tambem viu rola pode da é adiantados? antecipados?
        fica eu voce vc
        (?:ess|est|ness|nest)[ea]"""
    )
    + r"\b)"
)
ONLY_AFTER_A_PRICE = re.compile(
    r" (?:a vista|no (?:pix|boleto|dinheiro|debito|credito)|off|mensais"
    r"|voce (?:ja )?leva|de (?:desconto|frete|taxa|entrega|sinal|entrada|multa|acrescimo))\b"
)
AFTER_A_RATE = re.compile(
    r"(?: ?/ ?| (?:[oa]|ao|por) )(?:unidade|un|metro|quilo|kg|m2?|mil|milheiro|cento"
    r"|hora|mes|dia)\b"
    r"| (?:cada|mesmo|ne|certo|a mais|a menos|na conta|no total|tudo|(?:pra|para) voce)\b"
)
# The price that follows shows the number to be part of a name: "iPhone 13: R$ 500".
PRICE_FOLLOWS = re.compile(r"(?:[:,]| [-–—=]| é| por| fica| a| de)? \(?r\$")
HEDGED = re.compile(r"(?:\b(?:uns|cerca de|em torno de|por volta de|na faixa de|so|apenas)|:) $")

# Percentages.
_CHARGE = _any(
    r"""descont\w+ off abatimento acrescimo adicional taxa multa juros sinal entrada cashback
    comissao reajuste retencao cupom economia reembolso"""
)
GETS = re.compile(r"\b(?:tem|temos|leva|levam|recebe|recebem) $")
BEFORE_AN_OFFER = re.compile(rf"\b{_CHARGE}(?: \w+)?{_THEN}")
AFTER_AN_OFFER = re.compile(
    rf" (?:de |em )?(?:{_CHARGE}|volta|a vista|no pix|mais (?:barat|car|em conta)"
    r"|(?:d[oa]|sobre [oa]|n[oa]) (?:valor|total|preco|pedido|compra|mensalidade))"
)
AFTER_A_SHARE = re.compile(
    r" (?!"
    + _any(
        """[oa]s? n[oa]s? d[oa] pel[oa] por pr[oa] para com sem e ou mas ja so sim nao se em hoje
        sobre ao agora ate é fica pagando levando fechando comprando acima adiantados? antecipados?
        antes mesmo entao (?:ess|est|ness|nest)[ea] extras? quando caso apenas eu"""
    )
    + r"\b)[a-z]"
)
OFFER = re.compile(
    rf"\b(?:{_CHARGE}|"
    + _any(
        r"""pix a_vista boleto dinheiro promo\w* oferta ofere\w+ cobr\w+ pag\w+ abat\w+ ret[ei]\w+
        tir(?:o|a|ar|amos) consigo conseguimos dou damos dar faco ganh\w+ liber\w+ baix(?:o|a|ar)
        melhor(?:a|ar|o) car[oa] barat\w+ precos? valor(?:es)? econom\w+ parcel\w+ a_m(?:ais|enos)
        adiant\w+ cancel\w+ devol\w+ urgen\w+ atacado fech\w+ aument\w+ compras? black"""
    )
    + r")\b"
)

# The customer's question.
_NO_PRICE = r"(?:tempo|dias|pesa|mede|rende|dura|demora|cabe|leva|aguenta|vem)"
ASKS_A_PRICE = re.compile(
    rf"\b(?:(?:quanto|qto|qnt|qt)\b(?! {_NO_PRICE})|"
    + _any(r"prec\w?os? valor(?:es)? cust\w+ cobra\w* tabela orcamento total frete taxa caro")
    + r"\b)"
)
ASKS_NO_PRICE = re.compile(
    rf"^(?!.*{ASKS_A_PRICE.pattern}).*\b(?:quant[oa]s|quanto {_NO_PRICE}|que horas|"
    + _any(
        """horario tamanhos? numero numeracao medidas? endereco telefone prazo idade minim[oa]
        protocolo senha codigo voltagem estoque capacidade peso"""
    )
    + r")\b",
    re.DOTALL,
)
