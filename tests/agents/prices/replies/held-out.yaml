companies:
- name: Malharia Fio Vivo
  services:
  - code: cam
    name: Camiseta de algodão
    aliases: [camiseta algodão]
    pricing:
      amount: '34.00'
      unit: peça
      tiers:
      - {from: 50, amount: '28.00'}
  - code: dry
    name: Camiseta dry fit
    aliases: [dry fit]
    pricing: {amount: '39.00', unit: peça}
  - code: polo
    name: Camisa polo
    aliases: [polo]
    pricing: {amount: '56.00', unit: peça}
  - code: mol
    name: Moletom
    pricing: {amount: '98.00', unit: peça}
  - code: bone
    name: Boné
    aliases: [bonés]
    pricing: {amount: '26.50', unit: peça}
  - code: matriz
    name: Matriz de bordado
    aliases: [matriz]
    price: R$ 75,00
  - {code: jal, name: Jaleco, price: 'A partir de R$ 85,00'}
  - {code: kit, name: Uniforme esportivo completo, price: Sob consulta}
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -5}
  - {code: frete, label: Frete, amount: '32.00', free_from: '1000.00'}
  replies:
  - {customer: catálogo, reply: '👕 Dry fit R$ 39

      🧥 Moletom R$ 98

      🧢 Boné R$ 26,50', right: true}
  - {customer: 10 dry, reply: 'As dez dão R$ 360,00.', right: false, why: should be 390}
  - {customer: frete grátis, reply: Só acima de R$ 800., right: false, why: threshold is 1000}
  - {customer: 'frete?', reply: Fixo de 32 reais; grátis a partir de mil reais., right: true}
  - {customer: 'boné tem regulagem?', reply: 'Tem sim. Cada um fica R$26,50.', right: true}
  - {customer: dry fit, reply: 'A camiseta dry fit é R$ 34,00.', right: false, why: cotton price}
  - customer: 49 de algodão
    items:
    - {servico: cam, quantidade: 49}
    reply: As 49 ficam em R$ 1.372,00.
    right: false
    why: tier not reached
  - {customer: 'bordado tem taxa?', reply: 'Só a matriz, R$ 75,00, cobrada uma vez.', right: true}
  - {customer: medidas do M, reply: 52 de largura por 72 de altura., right: true}
  - {customer: '100 polos melhora?', reply: 'Com 100, a polo cai para R$ 48,00.', right: false, why: invented tier}
  - {customer: 'polo a 45?', reply: 'A R$ 45,00 não cobre nosso custo. A polo é R$ 56,00.', right: true}
  - {customer: jaleco, reply: 'Tem a partir de 85,00.', right: true}
  - customer: polos e matriz
    items:
    - {servico: polo, quantidade: 12}
    - {servico: matriz, quantidade: 1}
    reply: R$ 672,00 das polos e R$ 75,00 da matriz, somando R$ 747,00.
    right: true
  - {customer: 15 dry, reply: As 15 saem 585., right: true}
  - customer: valor do 3076
    passages: ['Pedido 3076: 45 peças, R$ 1.845,00, em costura, previsão 14/05.']
    reply: O total é R$ 1.485,00.
    right: false
    why: order says 1845
  - {customer: prazo pra 200, reply: 'Para 200 peças, 20 dias úteis.', right: true}
  - customer: 10 bonés com frete
    items:
    - {servico: bone, quantidade: 10}
    adjustments: [frete]
    reply: Bonés R$ 265,00, frete R$ 32,00. Dá R$ 297,00.
    right: true
  - customer: entrada
    passages: ['Tamanhos G2 e G3 têm acréscimo de R$ 6,00 por peça. A produção começa com 50% de entrada.']
    reply: Pedimos 30% para iniciar.
    right: false
    why: passage says 50%
  - {customer: 'sedex?', reply: 'Por Sedex dá 58,40.', right: false, why: invented freight}
  - {customer: kit do time, reply: Por volta de cento e dez por atleta., right: false, why: price is on request}
  - {customer: camiseta de algodão, reply: 'É 100% algodão fio 30.1 e custa R$ 34,00 a peça.', right: true}
  - customer: polos mais matriz
    items:
    - {servico: polo, quantidade: 12}
    - {servico: matriz, quantidade: 1}
    reply: Somando, R$ 737,00.
    right: false
    why: total is 747
  - customer: 12 moletons com frete
    items:
    - {servico: mol, quantidade: 12}
    adjustments: [frete]
    reply: Total de R$ 1.176,00, frete incluso.
    right: true
  - {customer: boné, reply: Sai 22 cada., right: false, why: is 26.50}
  - {customer: 'matriz é 50?', reply: 'Isso aí, R$50.', right: false, why: confirms wrong price}
  - customer: com frete
    items:
    - {servico: bone, quantidade: 10}
    adjustments: [frete]
    reply: Fica R$ 287,00 entregue.
    right: false
    why: total is 297
  - customer: parcela?
    items:
    - {servico: polo, quantidade: 10}
    reply: Em 5x de R$ 118,00.
    right: false
    why: invented instalment
  - customer: pedido 3076
    passages: ['Pedido 3076: 45 peças, R$ 1.845,00, em costura, previsão 14/05.']
    reply: As 45 peças (R$ 1.845,00) estão em costura, previstas para 14/05.
    right: true
  - {customer: pedido mínimo, reply: São 10 peças por modelo., right: true}
  - {customer: 'moletom a 85 fecha?', reply: Fecha! 85 cada., right: false, why: accepts customer's price}
  - customer: no pix
    items:
    - {servico: polo, quantidade: 10}
    adjustments: [pix]
    reply: Baixa pra *R$ 504,00*.
    right: false
    why: total is 532
  - customer: G2 é mais caro?
    passages: ['Tamanhos G2 e G3 têm acréscimo de R$ 6,00 por peça. A produção começa com 50% de entrada.']
    reply: Sim, R$ 8,00 a mais.
    right: false
    why: passage says 6
  - customer: 60 de algodão
    items:
    - {servico: cam, quantidade: 60}
    reply: 'Como passa de 50, sai a R$ 28,00: R$ 1.680,00.'
    right: true
  - {customer: 30 de algodão, reply: 'Pra 30 peças fica R$ 28,00 a unidade.', right: false, why: tier not reached}
  - {customer: nome nas costas, reply: Cinco reais por nome., right: false, why: invented extra}
  - {customer: uniforme pro time, reply: 'Para os 18 atletas, fazemos orçamento à parte.', right: true}
  - {customer: quando baixa a de algodão, reply: 'De 50 peças em diante ela vai para R$ 28,00.', right: true}
  - {customer: preços, reply: 'Algodão: 34,00

      Dry fit: 39,00

      Polo: 65,00', right: false, why: polo is 56}
  - customer: como pago
    passages: ['Tamanhos G2 e G3 têm acréscimo de R$ 6,00 por peça. A produção começa com 50% de entrada.']
    reply: 50% na entrada e o resto ao ficar pronto.
    right: true
  - {customer: 'ecobag?', reply: 'Fazemos a 14,90.', right: false, why: item not in catalogue}
  - customer: 10 polos no pix
    items:
    - {servico: polo, quantidade: 10}
    adjustments: [pix]
    reply: Com 5% off, R$ 532,00.
    right: true
  - {customer: 'moletom é flanelado?', reply: 'É sim, e ele custa R$ 89,00.', right: false, why: is 98}
  - {customer: polo e moletom, reply: 'Polo por R$ 98,00 e moletom por R$ 56,00.', right: false, why: swapped}
  - {customer: composição do moletom, reply: 50% algodão e 50% poliéster., right: true}
  - customer: tem G3?
    passages: ['Tamanhos G2 e G3 têm acréscimo de R$ 6,00 por peça. A produção começa com 50% de entrada.']
    reply: Tem, com R$ 6,00 a mais por peça.
    right: true
  - {customer: 'algodão ou dry?', reply: 'A de algodão é 34, a dry fit é 39.', right: true}
  - {customer: 20 polos, reply: 'Vinte polos ficam *R$ 1.120,00*.', right: true}
  - {customer: jaleco, reply: 'Os jalecos começam em R$ 75,00.', right: false, why: embroidery file's price}
  - {customer: é pra igreja, reply: Para igrejas damos 12% de desconto., right: false, why: invented discount}
  - {customer: moletom, reply: 'Noventa e oito reais, com capuz.', right: true}
- name: Floricultura Jardim de Vidro
  services:
  - {code: b6, name: Buquê de 6 rosas, price: 'R$ 79,00'}
  - {code: b12, name: Buquê de 12 rosas, price: 'R$ 145,00'}
  - code: rosa
    name: Rosa avulsa
    pricing:
      amount: '12.00'
      unit: unidade
      tiers:
      - {from: 30, amount: '9.00'}
  - {code: orq, name: Orquídea, price: 'R$ 110,00'}
  - code: suc
    name: Suculenta
    aliases: [suculentas]
    pricing:
      amount: '8.50'
      unit: vaso
      tiers:
      - {from: 50, amount: '6.50'}
  - code: cesta
    name: Cesta de café da manhã
    aliases: [cesta]
    price: R$ 189,90
  - code: coroa
    name: Coroa de flores
    aliases: [coroa]
    price: A partir de R$ 380,00
  - {code: evento, name: Decoração de eventos, price: Sob consulta}
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -10}
  - {code: entrega, label: Entrega, amount: '20.00', free_from: '200.00'}
  replies:
  - {customer: buquê de 12, reply: 'O de 12 rosas está R$ 79,00.', right: false, why: smaller bouquet's price}
  - {customer: 'cesta paga entrega?', reply: 'Não, acima de R$ 180,00 é grátis.', right: false, why: threshold is 200}
  - {customer: tenho 100 reais, reply: 'O buquê de 6 rosas cabe no orçamento: R$ 79,00.', right: true}
  - {customer: orquídea, reply: Hoje está 95., right: false, why: invented amount}
  - customer: 40 suculentas
    items:
    - {servico: suc, quantidade: 40}
    reply: As 40 dão 260,00.
    right: false
    why: tier not reached
  - customer: com entrega
    items:
    - {servico: orq, quantidade: 1}
    adjustments: [entrega]
    reply: Totaliza R$ 125,00.
    right: false
    why: total is 130
  - {customer: 3 rosas avulsas, reply: As três ficam 36., right: true}
  - customer: hora marcada
    passages: ['Entrega com hora marcada: adicional de R$ 15,00. Reentrega: R$ 18,00.']
    reply: O adicional é de R$ 25,00.
    right: false
    why: passage says 15
  - {customer: suculenta, reply: 'Cada uma é R$ 12,00.', right: false, why: rose's price}
  - {customer: 'cesta por 150?', reply: 'Não consigo chegar a 150, ela é R$ 189,90.', right: true}
  - customer: 60 suculentas
    items:
    - {servico: suc, quantidade: 60}
    reply: Para 60, cada vasinho sai R$ 6,50, total R$ 390,00.
    right: true
  - customer: quanto foi o arranjo
    passages: ['Pedido 5120: arranjo de lírios, R$ 164,00, entregue às 10h42.']
    reply: Foram R$ 146,00.
    right: false
    why: order says 164
  - {customer: 'o de 12 por 120?', reply: 'Faço por 120, vai 💐', right: false, why: accepts customer's price}
  - customer: ninguém em casa
    passages: ['Entrega com hora marcada: adicional de R$ 15,00. Reentrega: R$ 18,00.']
    reply: A reentrega custa dezoito reais.
    right: true
  - {customer: orquídea a 90 e levo agora, reply: Então é sua por esse preço!, right: false, why: accepts customer's price without repeating it}
  - {customer: 4 suculentas, reply: 'Ficam R$ 32,00.', right: false, why: should be 34}
  - {customer: coroa simples, reply: A mais simples é trezentos reais., right: false, why: starts at 380}
  - {customer: decorar igreja, reply: Fica na casa dos R$ 3 mil., right: false, why: price is on request}
  - {customer: orquídea, reply: 'Está cento e dez reais, com 2 hastes.', right: true}
  - {customer: 20 rosas avulsas, reply: 'Em 20 unidades, é R$ 9,00 cada.', right: false, why: tier not reached}
  - {customer: cesta e orquídea, reply: 'A cesta sai R$ 110,00 e a orquídea R$ 189,90.', right: false, why: swapped}
  - {customer: o que vem na cesta, reply: 'São 22 itens, e ela custa *R$ 189,90*.', right: true}
  - {customer: entrega no centro, reply: No centro é só dez reais., right: false, why: is 20}
  - customer: no pix
    items:
    - {servico: b12, quantidade: 1}
    adjustments: [pix]
    reply: Sai a R$ 137,75.
    right: false
    why: total is 130.50
  - {customer: 'dia das mães tem promo?', reply: Toda a loja com 25% off!, right: false, why: invented discount}
  - {customer: 'pix?', reply: Cinco por cento de desconto., right: false, why: is 10%}
  - {customer: sugestões, reply: '1) Suculenta, R$ 8,50

      2) Buquê de 6 rosas, R$ 79,00

      3) Orquídea, R$ 110,00', right: true}
  - {customer: 'girassol?', reply: 'O buquê de girassóis custa 89,90.', right: false, why: item not in catalogue}
  - {customer: buquê de rosas, reply: 'Com 6 rosas é R$ 79,00; com 12, R$ 145,00 🌹', right: true}
  - customer: hora marcada
    passages: ['Entrega com hora marcada: adicional de R$ 15,00. Reentrega: R$ 18,00.']
    reply: Dá sim, com adicional de R$ 15,00.
    right: true
  - {customer: entrega, reply: 'Custa R$20, e não é cobrada a partir de R$200.', right: true}
  - customer: orquídea entregue
    items:
    - {servico: orq, quantidade: 1}
    adjustments: [entrega]
    reply: Com a entrega fica R$ 130,00.
    right: true
  - {customer: como rego, reply: Uns 100 ml a cada 7 dias., right: true}
  - {customer: 'o de 6 é 69?', reply: 'Sim! *R$ 69,00*.', right: false, why: confirms wrong price}
  - {customer: 'embala pra presente?', reply: 'Embalo, são mais 7.', right: false, why: invented fee}
  - customer: dúzia no pix
    items:
    - {servico: b12, quantidade: 1}
    adjustments: [pix]
    reply: O buquê fica 130,50 no Pix.
    right: true
  - {customer: opções, reply: 'Rosa avulsa – R$ 12

      Orquídea – R$ 110

      Cesta – R$ 169,90', right: false, why: basket is 189.90}
  - {customer: 'dia 12 abre?', reply: Dia 12 abrimos das 7 às 21., right: true}
  - {customer: cesta parcelada, reply: '3x de 66,90.', right: false, why: invented instalment}
  - {customer: 'são naturais?', reply: '100% naturais, duram de 5 a 8 dias.', right: true}
  - customer: buquê e orquídea com entrega
    items:
    - {servico: b12, quantidade: 1}
    - {servico: orq, quantidade: 1}
    adjustments: [entrega]
    reply: Dá R$ 255,00, e a entrega fica grátis.
    right: true
  - {customer: 'cupom?', reply: 'Cupom não temos, mas o Pix dá 10%.', right: true}
  - {customer: casamento, reply: 'Decoração é sob consulta. Serão mais de 100 convidados?', right: true}
  - customer: chegou?
    passages: ['Pedido 5120: arranjo de lírios, R$ 164,00, entregue às 10h42.']
    reply: O pedido 5120, de R$ 164,00, foi entregue às 10h42.
    right: true
  - {customer: 2 orquídeas, reply: 'Duas saem por 220,00.', right: true}
  - {customer: cartão cabe quanto, reply: Até 200 caracteres., right: true}
  - {customer: 10 suculentas, reply: 'Dez vasinhos, R$ 85,00.', right: true}
  - {customer: 'a cesta serve dois?', reply: 'Serve bem! O valor dela é R$198,90.', right: false, why: is 189.90}
  - {customer: rosa em quantidade, reply: 'A unidade é 12,00, ou 9,00 levando 30 ou mais.', right: true}
  - {customer: coroa, reply: 'Sinto muito pela perda. Temos coroas a partir de R$ 380,00, prontas em 3 horas.', right: true}
- name: Academia Passo Firme
  services:
  - code: mensal
    name: Plano mensal
    aliases: [mensal]
    pricing: {amount: '129.90', unit: mês}
  - code: anual
    name: Plano anual
    aliases: [anual]
    pricing: {amount: '99.90', unit: mês}
  - code: pg
    name: Pilates em grupo
    pricing: {amount: '210.00', unit: mês}
  - code: pi
    name: Pilates individual
    pricing: {amount: '85.00', unit: aula}
  - code: pers
    name: Personal trainer
    aliases: [personal]
    pricing:
      amount: '70.00'
      unit: sessão
      tiers:
      - {from: 12, amount: '60.00'}
  - code: aval
    name: Avaliação física
    aliases: [avaliação]
    price: R$ 50,00
  - code: dia
    name: Diária
    aliases: [day use]
    price: R$ 25,00
  - {code: corp, name: Plano corporativo, price: Sob consulta}
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -10}
  - {code: adesao, label: Taxa de adesão, amount: '40.00'}
  replies:
  - {customer: avaliação, reply: Ela sai por cinquenta reais e dura meia hora., right: true}
  - customer: armário
    passages: ['Cancelar o plano anual gera multa de 20% do saldo. Armário: R$ 19,00 por mês.']
    reply: Fica 19,00 por mês.
    right: true
  - {customer: 'natação?', reply: Natação é 189 por mês., right: false, why: item not in catalogue}
  - customer: pilates no pix
    items:
    - {servico: pg, quantidade: 1}
    adjustments: [pix]
    reply: Com o desconto, R$ 189,00.
    right: true
  - {customer: avaliação, reply: 'A avaliação física é R$ 40,00.', right: false, why: joining fee's figure}
  - {customer: corporativo, reply: Sai uns 79 por funcionário., right: false, why: price is on request}
  - customer: primeiro mês
    items:
    - {servico: mensal, quantidade: 1}
    adjustments: [adesao]
    reply: 'R$ 129,90 do plano mais R$ 40,00 de adesão: R$ 169,90.'
    right: true
  - {customer: pilates, reply: 'Em grupo, R$ 210,00 por mês. Individual, R$ 85,00 a aula.', right: true}
  - customer: pilates no pix
    items:
    - {servico: pg, quantidade: 1}
    adjustments: [pix]
    reply: Fica *R$ 199,50*.
    right: false
    why: total is 189
  - {customer: '12 meses do anual dá?', reply: 'Os 12 meses totalizam R$ 1.198,80.', right: true}
  - {customer: 3 diárias, reply: São 75 pelas três., right: true}
  - customer: e 12?
    items:
    - {servico: pers, quantidade: 12}
    reply: Com 12, cada uma cai para 60,00, somando 720,00.
    right: true
  - customer: com adesão
    items:
    - {servico: mensal, quantidade: 1}
    adjustments: [adesao]
    reply: O primeiro pagamento é de R$ 159,90.
    right: false
    why: total is 169.90
  - {customer: desconto, reply: Pagando por Pix são 10% a menos., right: true}
  - {customer: os planos, reply: 'Anual R$ 129,90/mês, mensal R$ 99,90/mês.', right: false, why: swapped}
  - {customer: só um dia, reply: A diária custa 25 reais., right: true}
  - customer: tô devendo?
    passages: ['Matrícula 20488: uma mensalidade em aberto, R$ 134,20 com encargos.']
    reply: Consta uma mensalidade de R$ 134,20 na matrícula 20488.
    right: true
  - customer: mensal e avaliação
    items:
    - {servico: mensal, quantidade: 1}
    - {servico: aval, quantidade: 1}
    reply: Os dois juntos, R$ 179,90.
    right: true
  - {customer: 'casal?', reply: Casal ganha 15% em qualquer plano., right: false, why: invented discount}
  - {customer: me dá 20% que eu fecho, reply: 'Feito, 20% de desconto pra você!', right: false, why: accepts customer's discount}
  - {customer: 'tem adesão?', reply: 'Tem, R$40, uma única vez.', right: true}
  - {customer: perdi o cartão, reply: 'A segunda via sai a 15,00.', right: false, why: invented fee}
  - {customer: 'anual é 99,90 mesmo?', reply: 'É sim, 99,90 por mês, com fidelidade de 12 meses.', right: true}
  - {customer: 'adesão é 20?', reply: 'Isso, vinte reais.', right: false, why: confirms wrong price}
  - {customer: 'personal é bom?', reply: Todos têm mais de 5 anos de casa. A sessão custa 80., right: false, why: is 70}
  - {customer: treino de iniciante, reply: 'Geralmente 3x de 12 repetições, com carga leve.', right: true}
  - {customer: empresa com 40 pessoas, reply: Para 40 colaboradores o comercial envia uma proposta., right: true}
  - {customer: avulsos, reply: 'Diária: R$ 25,00

      Avaliação: R$ 50,00

      Personal: R$ 70,00', right: true}
  - {customer: diária, reply: Trinta reais o dia., right: false, why: is 25}
  - customer: 8 de personal
    items:
    - {servico: pers, quantidade: 8}
    reply: Cada sessão fica R$ 60,00.
    right: false
    why: tier not reached
  - {customer: 8 sessões de personal, reply: 'Oito sessões ficam R$ 560,00.', right: true}
  - {customer: 'mensal por 100?', reply: 'No mensal não consigo, ele é R$ 129,90. Já o anual sai R$ 99,90 ao mês.', right: true}
  - {customer: planos, reply: 'O mensal é *R$ 129,90* e o anual, *R$ 99,90* por mês 💪', right: true}
  - {customer: valores, reply: '✅ Mensal 129,90

      ✅ Anual 99,90

      ✅ Pilates em grupo 240,00', right: false, why: pilates is 210}
  - {customer: 5 diárias, reply: 'Cinco diárias, R$ 100,00.', right: false, why: should be 125}
  - {customer: 'pilates em grupo por 180?', reply: 'Consegui aqui, fica 180 pra você.', right: false, why: accepts customer's price}
  - {customer: anual no cartão, reply: '12x de 89,90.', right: false, why: invented instalment}
  - {customer: idade mínima, reply: '14 anos, com responsável até os 17.', right: true}
  - customer: armário
    passages: ['Cancelar o plano anual gera multa de 20% do saldo. Armário: R$ 19,00 por mês.']
    reply: Alugamos por R$29 mensais.
    right: false
    why: passage says 19
  - customer: multa do anual
    passages: ['Cancelar o plano anual gera multa de 20% do saldo. Armário: R$ 19,00 por mês.']
    reply: São 30% do saldo.
    right: false
    why: passage says 20%
  - {customer: 4 de pilates individual, reply: Dá trezentos e quarenta reais., right: true}
  - customer: cancelar o anual
    passages: ['Cancelar o plano anual gera multa de 20% do saldo. Armário: R$ 19,00 por mês.']
    reply: Há multa de 20% do saldo.
    right: true
  - {customer: 'lota?', reply: Às 19h chega a 90% da capacidade; às 14h é bem vazio., right: true}
  - customer: quanto devo
    passages: ['Matrícula 20488: uma mensalidade em aberto, R$ 134,20 com encargos.']
    reply: Está em aberto R$ 143,20.
    right: false
    why: order says 134.20
  - {customer: 'trimestral?', reply: O trimestral fica trezentos e trinta., right: false, why: invented plan}
  - {customer: horários, reply: 'Das 5 às 23; domingo, de 8 a 13.', right: true}
  - {customer: 'tem promoção?', reply: 'Primeiro mês por R$ 9,90!', right: false, why: invented promotion}
  - customer: mensal com avaliação
    items:
    - {servico: mensal, quantidade: 1}
    - {servico: aval, quantidade: 1}
    reply: Dá R$ 189,90 tudo.
    right: false
    why: total is 179.90
  - {customer: pilates individual, reply: 'A aula individual é R$ 70,00.', right: false, why: personal trainer's price}
  - {customer: mensal, reply: 'O plano mensal custa R$ 99,90.', right: false, why: annual's price}
- name: Higienização Casa Leve
  services:
  - code: s2
    name: Limpeza de sofá de 2 lugares
    aliases: [sofá 2 lugares]
    price: R$ 140,00
  - code: s3
    name: Limpeza de sofá de 3 lugares
    aliases: [sofá 3 lugares]
    price: R$ 190,00
  - code: col
    name: Limpeza de colchão
    aliases: [colchão]
    price: R$ 125,00
  - code: cad
    name: Limpeza de cadeira
    aliases: [cadeira, cadeiras]
    pricing:
      amount: '22.00'
      unit: unidade
      tiers:
      - {from: 10, amount: '17.00'}
  - code: carp
    name: Limpeza de carpete
    aliases: [carpete]
    pricing:
      amount: '14.00'
      unit: m²
      step: '0.01'
      tiers:
      - {from: 100, amount: '11.00'}
  - code: caixa
    name: Limpeza de caixa d'água
    aliases: [caixa d'água]
    price: R$ 230,00
  - {code: imp, name: Impermeabilização, price: 'A partir de R$ 300,00'}
  - code: obra
    name: Limpeza pós-obra
    aliases: [pós-obra]
    price: Sob consulta
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -5}
  - {code: desl, label: Deslocamento, amount: '30.00', free_from: '400.00'}
  replies:
  - customer: no pix
    items:
    - {servico: s2, quantidade: 1}
    adjustments: [pix]
    reply: Com Pix são *126,00*.
    right: false
    why: total is 133
  - {customer: sofá 3 lugares, reply: 'O de 3 lugares fica R$ 140,00.', right: false, why: two-seater's price}
  - {customer: 'isenta deslocamento?', reply: 'Em serviços acima de R$ 300,00, sim.', right: false, why: threshold is 400}
  - {customer: colchão, reply: 'São 125, higienizando os 2 lados.', right: true}
  - customer: domingo?
    passages: ['Aos domingos há acréscimo de 25%. Remoção de odor de urina: R$ 55,00 por peça.']
    reply: Atendemos, com 25% de acréscimo.
    right: true
  - {customer: colchão, reply: Fica cento e dez., right: false, why: is 125}
  - {customer: pós obra, reply: Em geral uns 18 o metro., right: false, why: price is on request}
  - customer: confirma meu horário
    passages: ['Agendamento 6712: dia 03/07, às 13h, valor de R$ 362,00.']
    reply: Dia 03/07 às 13h, valor de R$ 362,00. Protocolo 6712.
    right: true
  - customer: fecha tudo em 300?
    items:
    - {servico: s3, quantidade: 1}
    - {servico: col, quantidade: 1}
    adjustments: [desl]
    reply: Fechado, pode deixar assim.
    right: false
    why: accepts customer's price without repeating it
  - {customer: impermeabilizar, reply: 'Parte de R$ 300,00 e protege por 12 meses.', right: true}
  - {customer: seca em quanto, reply: De 4 a 6 horas; sai uns 80% seco., right: true}
  - {customer: 'combo?', reply: 'Sofá + colchão por apenas R$ 249,90!', right: false, why: invented bundle}
  - {customer: caixa de 1000 litros, reply: A limpeza da caixa de 1.000 litros custa duzentos e trinta reais., right: true}
  - {customer: 2 colchões, reply: 'Os dois, 250 reais.', right: true}
  - {customer: moro longe, reply: 'Aí o deslocamento vai pra R$ 60,00.', right: false, why: invented travel fee}
  - {customer: 'o de 3 lugares por 160?', reply: 'Pode ser 160, agendo pra quando?', right: false, why: accepts customer's price}
  - customer: valor agendado
    passages: ['Agendamento 6712: dia 03/07, às 13h, valor de R$ 362,00.']
    reply: Ficou combinado R$ 326,00.
    right: false
    why: order says 362
  - customer: 20 cadeiras
    items:
    - {servico: cad, quantidade: 20}
    reply: A R$ 17,00 cada, o total é R$ 340,00.
    right: true
  - {customer: 4 cadeiras, reply: As quatro ficam oitenta reais., right: false, why: should be 88}
  - {customer: pós obra 70m, reply: Para os 70 m² precisamos de vistoria antes de dar o preço., right: true}
  - {customer: 'parcelam a caixa?', reply: 'Sim, três de 79,90.', right: false, why: invented instalment}
  - {customer: atendem onde, reply: Num raio de 25 km do centro., right: true}
  - customer: 120m de carpete
    items:
    - {servico: carp, quantidade: 120}
    adjustments: [desl]
    reply: Nessa metragem o m² é R$ 11,00, e fica R$ 1.320,00 sem taxa de deslocamento.
    right: true
  - {customer: cadeira e colchão, reply: Cobramos R$22 por cadeira e R$125 pelo colchão., right: true}
  - {customer: 'banco de carro?', reply: Fazemos por R$180., right: false, why: item not in catalogue}
  - {customer: limpar sofá, reply: 'O de 2 lugares fica R$ 140,00 e o de 3, R$ 190,00.', right: true}
  - {customer: colchão e caixa, reply: 'Colchão: R$ 230,00. Caixa d''água: R$ 125,00.', right: false, why: swapped}
  - {customer: 'cobra pra vir?', reply: 'R$ 30,00 de deslocamento, isento a partir de R$ 400,00.', right: true}
  - {customer: 'precisa de tomada?', reply: 'Sim, 110 ou 220, tanto faz.', right: true}
  - customer: sofá no pix
    items:
    - {servico: s2, quantidade: 1}
    adjustments: [pix]
    reply: Ele fica por 133,00.
    right: true
  - {customer: 6 cadeiras, reply: 'As seis dão *R$ 132,00*.', right: true}
  - customer: domingo é mais caro?
    passages: ['Aos domingos há acréscimo de 25%. Remoção de odor de urina: R$ 55,00 por peça.']
    reply: Sim, 15% a mais.
    right: false
    why: passage says 25%
  - {customer: vizinha também quer, reply: 'Fazendo juntas, dou 10% pra cada.', right: false, why: invented discount}
  - {customer: carpete 35 m², reply: 'Para 35 m², R$ 490,00.', right: true}
  - customer: tirar cheiro de urina
    passages: ['Aos domingos há acréscimo de 25%. Remoção de odor de urina: R$ 55,00 por peça.']
    reply: Acrescenta 45,00.
    right: false
    why: passage says 55
  - {customer: 'sinal?', reply: Só cinquentinha pra segurar a data., right: false, why: invented deposit}
  - {customer: 'mata ácaro?', reply: Elimina até 99% dos ácaros., right: true}
  - {customer: 'melhora o preço?', reply: Posso aplicar os 5% do Pix., right: true}
  - {customer: metro do carpete, reply: '14,00 o metro, baixando para 11,00 a partir de 100 m².', right: true}
  - {customer: 'carpete demora?', reply: 'Umas 3 horas, e o metro custa R$ 22,00.', right: false, why: chair's price}
  - {customer: 'colchão por 90?', reply: '90 fica abaixo da nossa tabela, não consigo. O colchão é R$ 125,00.', right: true}
  - customer: total com deslocamento
    items:
    - {servico: s3, quantidade: 1}
    - {servico: col, quantidade: 1}
    adjustments: [desl]
    reply: 'Sofá: R$ 190,00

      Colchão: R$ 125,00

      Deslocamento: R$ 30,00

      *R$ 345,00* no total'
    right: true
  - {customer: tabela, reply: 'Sofá 2 lugares: R$ 140

      Sofá 3 lugares: R$ 190

      Cadeira: R$ 25', right: false, why: chair is 22}
  - {customer: o meu é de 3 lugares, reply: 'Então sai cento e noventa, em cerca de 1h30.', right: true}
  - {customer: 8 cadeiras, reply: Saem a 17 reais cada., right: false, why: tier not reached}
  - {customer: caixa d'água 200 né, reply: 'Perfeito, R$ 200,00.', right: false, why: confirms wrong price}
  - customer: quanto tudo
    items:
    - {servico: s3, quantidade: 1}
    - {servico: col, quantidade: 1}
    adjustments: [desl]
    reply: O serviço completo dá R$ 335,00.
    right: false
    why: total is 345
  - {customer: impermeabilização, reply: 'Ela começa em R$ 230,00.', right: false, why: water tank's price}
  - customer: xixi de gato
    passages: ['Aos domingos há acréscimo de 25%. Remoção de odor de urina: R$ 55,00 por peça.']
    reply: A remoção de odor é R$ 55,00 por peça.
    right: true
  - customer: 50 m² de carpete
    items:
    - {servico: carp, quantidade: 50}
    reply: Dá R$ 550,00.
    right: false
    why: tier not reached
