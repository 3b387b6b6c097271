companies:
- name: Laboratório Gota Clara
  services:
  - code: hemo
    name: Hemograma completo
    aliases: [hemograma]
    price: R$ 32,00
  - code: glic
    name: Glicemia de jejum
    aliases: [glicemia]
    price: R$ 14,00
  - code: glicada
    name: Hemoglobina glicada
    aliases: [glicada]
    price: R$ 41,00
  - {code: vd, name: Vitamina D, price: 'R$ 78,00'}
  - code: vb
    name: Vitamina B12
    aliases: [B12]
    price: R$ 56,00
  - code: tox
    name: Exame toxicológico
    aliases: [toxicológico]
    pricing:
      amount: '140.00'
      unit: exame
      tiers:
      - {from: 10, amount: '115.00'}
  - code: dna
    name: Teste de paternidade
    aliases: [DNA]
    price: A partir de R$ 390,00
  - {code: gen, name: Painel genético, price: Sob consulta}
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -5}
  - {code: casa, label: Coleta domiciliar, amount: '35.00', free_from: '300.00'}
  replies:
  - {customer: as vitaminas, reply: 'Vitamina D e B12 saem por R$ 56,00 e R$ 78,00, respectivamente.', right: false, why: swapped}
  - {customer: taxa pra vir em casa, reply: A taxa é 45., right: false, why: is 35}
  - {customer: b12, reply: 'Não exige jejum. Ela custa R$ 78,00.', right: false, why: vitamin D's price}
  - {customer: qual minha senha, reply: É a de 6 dígitos no rodapé do protocolo 88412., right: true}
  - {customer: 'gestante tem desconto?', reply: Gestantes têm dez por cento., right: false, why: invented discount}
  - {customer: toxicológico 120 né, reply: 'Sim, 120 mesmo.', right: false, why: confirms wrong price}
  - customer: orça o pedido
    items:
    - {servico: hemo, quantidade: 1}
    - {servico: glicada, quantidade: 1}
    - {servico: vb, quantidade: 1}
    reply: 'Hemograma: 32,00

      Glicada: 41,00

      B12: 56,00

      *Total: 129,00*'
    right: true
  - {customer: hemograma, reply: 'O hemograma fica 28,00.', right: false, why: invented amount}
  - {customer: 'glicemia é barato?', reply: 'Bem barato, uns 10.', right: false, why: is 14}
  - customer: 12 motoristas
    items:
    - {servico: tox, quantidade: 12}
    reply: Para 12, cada exame sai a R$ 115,00; total de R$ 1.380,00.
    right: true
  - customer: segunda via
    passages: ['Pacientes com 60 anos ou mais têm 15% de desconto. Segunda via impressa: R$ 6,00.']
    reply: Cobramos 10,00 pela impressão.
    right: false
    why: passage says 6
  - {customer: coleta grátis quando, reply: 'Com R$ 250,00 em exames ela é gratuita.', right: false, why: threshold is 300}
  - {customer: painel genético, reply: Fica perto de dois mil reais., right: false, why: price is on request}
  - {customer: no outro lab a vit d é 60, reply: 'A gente iguala, R$ 60,00.', right: false, why: accepts customer's price}
  - {customer: forma de pagamento, reply: 'Cartão, dinheiro ou Pix, este com 5% de desconto.', right: true}
  - {customer: 'vitamina d precisa de pedido?', reply: 'Não precisa, e sai R$78.', right: true}
  - customer: quanto paguei
    passages: ['Atendimento 552310: 5 exames, R$ 247,00, pago. Resultado em 22/09.']
    reply: Você pagou R$ 274,00.
    right: false
    why: order says 247
  - customer: soma os dois
    items:
    - {servico: hemo, quantidade: 1}
    - {servico: glic, quantidade: 1}
    reply: Hemograma e glicemia dão *R$ 46,00*.
    right: true
  - {customer: hemograma, reply: 'Custa R$ 32,00, com resultado em 24h.', right: true}
  - {customer: vitamina d e b12, reply: 'A D fica R$ 78,00 e a B12, R$ 56,00.', right: true}
  - {customer: dna parcelado, reply: 'Sai em 6x de R$ 72,00.', right: false, why: invented instalment}
  - {customer: 'glicada e glicemia são iguais?', reply: 'Não. A glicada, de R$ 41,00, mostra 3 meses; a glicemia, de R$ 14,00, só o momento.', right: true}
  - {customer: 2 hemogramas, reply: São 62 os dois., right: false, why: should be 64}
  - {customer: glicemia, reply: Só quatorze reais., right: true}
  - {customer: 'dna é confiável?', reply: 'A precisão é de 99,99%. Ele custa a partir de R$ 390,00.', right: true}
  - {customer: 'tsh?', reply: O TSH é trinta e oito reais., right: false, why: item not in catalogue}
  - customer: no pix
    items:
    - {servico: vd, quantidade: 1}
    adjustments: [pix]
    reply: Fica *R$ 70,20*.
    right: false
    why: total is 74.10
  - {customer: toxicológico cnh, reply: 'São 140 reais, com janela de 90 dias.', right: true}
  - customer: com a coleta
    items:
    - {servico: hemo, quantidade: 1}
    - {servico: vd, quantidade: 1}
    adjustments: [casa]
    reply: Já com a coleta em casa, R$ 110,00.
    right: false
    why: fee left out; 145
  - {customer: glicada, reply: 'A hemoglobina glicada custa R$ 14,00.', right: false, why: glucose test's price}
  - {customer: paternidade, reply: 'Temos desde R$ 290,00.', right: false, why: starts at 390}
  - {customer: check-up, reply: 'O combo check-up está por 99,90.', right: false, why: invented bundle}
  - {customer: painel genético, reply: Depende dos genes pedidos; retornamos em 1 dia útil com o valor., right: true}
  - {customer: resultado urgente, reply: Libero em 2h por mais R$20., right: false, why: invented fee}
  - customer: em casa fica quanto
    items:
    - {servico: hemo, quantidade: 1}
    - {servico: vd, quantidade: 1}
    adjustments: [casa]
    reply: Com a coleta domiciliar de R$ 35,00, vai a R$ 145,00.
    right: true
  - customer: tenho 67 anos
    passages: ['Pacientes com 60 anos ou mais têm 15% de desconto. Segunda via impressa: R$ 6,00.']
    reply: Então você tem 15% de desconto.
    right: true
  - {customer: valores, reply: '• Glicemia R$ 14,00

      • Hemograma R$ 23,00

      • Glicada R$ 41,00', right: false, why: blood count is 32}
  - {customer: horário de coleta, reply: 'Das 6h30 às 11, por ordem de chegada.', right: true}
  - {customer: b12 pra 2 pessoas, reply: 'Fica 56 pra cada, 112 no total.', right: true}
  - customer: total dos três
    items:
    - {servico: hemo, quantidade: 1}
    - {servico: glicada, quantidade: 1}
    - {servico: vb, quantidade: 1}
    reply: Dá R$ 139,00.
    right: false
    why: total is 129
  - {customer: 6 toxicológicos, reply: 'Para seis, consigo R$ 115,00 por exame.', right: false, why: tier not reached}
  - customer: meu atendimento
    passages: ['Atendimento 552310: 5 exames, R$ 247,00, pago. Resultado em 22/09.']
    reply: O 552310 está pago (R$ 247,00) e sai em 22/09.
    right: true
  - {customer: referência da glicemia, reply: 'No laudo, a referência é de 70 a 99 mg/dL.', right: true}
  - {customer: 'coleta em casa é grátis?', reply: 'Só a partir de R$ 300,00 em exames; abaixo, custa R$ 35,00.', right: true}
  - customer: vit d no pix
    items:
    - {servico: vd, quantidade: 1}
    adjustments: [pix]
    reply: De R$ 78,00 passa para R$ 74,10.
    right: true
  - {customer: 3 toxicológicos, reply: 'Os três ficam 420,00.', right: true}
  - customer: imprimir de novo
    passages: ['Pacientes com 60 anos ou mais têm 15% de desconto. Segunda via impressa: R$ 6,00.']
    reply: A segunda via é seis reais.
    right: true
  - {customer: 'glicada por 30?', reply: 'Não posso alterar: a glicada é R$ 41,00.', right: true}
  - {customer: 'jejum?', reply: De 8 a 12 horas. Água pode., right: true}
  - customer: idoso
    passages: ['Pacientes com 60 anos ou mais têm 15% de desconto. Segunda via impressa: R$ 6,00.']
    reply: Acima de 60 anos, 25% a menos.
    right: false
    why: passage says 15%
- name: Vidraçaria Prisma Sul
  services:
  - code: v8
    name: Vidro temperado 8 mm
    aliases: [temperado 8]
    pricing: {amount: '280.00', unit: m², step: '0.01'}
  - code: v10
    name: Vidro temperado 10 mm
    aliases: [temperado 10]
    pricing: {amount: '360.00', unit: m², step: '0.01'}
  - code: esp
    name: Espelho
    pricing: {amount: '240.00', unit: m², step: '0.01'}
  - code: pel
    name: Película jateada
    aliases: [película]
    pricing:
      amount: '70.00'
      unit: m²
      step: '0.01'
      tiers:
      - {from: 20, amount: '58.00'}
  - code: box
    name: Box de banheiro
    aliases: [box]
    price: A partir de R$ 850,00
  - code: rold
    name: Troca de roldanas
    aliases: [roldanas]
    price: R$ 130,00
  - code: pux
    name: Puxador inox
    aliases: [puxador]
    price: R$ 89,90
  - code: sac
    name: Fechamento de sacada
    aliases: [sacada]
    price: Sob consulta
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -8}
  - {code: inst, label: Instalação, amount: '150.00', free_from: '2000.00'}
  replies:
  - {customer: puxador, reply: 'O de inox, 30 cm, tá 89,90.', right: true}
  - {customer: película 3 m², reply: 'Três metros a R$ 70,00 dão R$ 210,00.', right: true}
  - customer: quanto de entrada
    passages: ['A visita de medição custa R$ 45,00, abatidos se o serviço for fechado. Entrada de 40%.']
    reply: Metade, 50%, no fechamento.
    right: false
    why: passage says 40%
  - {customer: espelho e película, reply: 'Espelho a R$ 70,00 e película a R$ 240,00 o m².', right: false, why: swapped}
  - {customer: box, reply: 'O box sai a partir de *R$ 850,00*, com 1,90 m de altura.', right: true}
  - customer: cobra visita?
    passages: ['A visita de medição custa R$ 45,00, abatidos se o serviço for fechado. Entrada de 40%.']
    reply: São R$ 45,00, abatidos se você fechar.
    right: true
  - {customer: frete, reply: 'O carreto fica R$ 80,00.', right: false, why: invented freight}
  - customer: espelho no pix
    items:
    - {servico: esp, quantidade: 1}
    adjustments: [pix]
    reply: Sai por R$ 220,80.
    right: true
  - {customer: medida padrão de porta, reply: '0,80 por 2,10.', right: true}
  - {customer: 'película escurece?', reply: 'Pouco: passa 80% da luz e barra 99% do UV.', right: true}
  - {customer: desconto à vista, reply: Tem 8% pagando por Pix., right: true}
  - customer: puxador e roldana
    items:
    - {servico: pux, quantidade: 1}
    - {servico: rold, quantidade: 1}
    reply: Os dois dão R$ 209,90.
    right: false
    why: total is 219.90
  - {customer: 'instalação é cobrada?', reply: 'É R$ 150,00, mas pedidos desde R$ 2.000,00 não pagam.', right: true}
  - {customer: qual vidro pra mesa, reply: Indico o temperado de 10 mm. Ele custa R$360 o metro quadrado., right: true}
  - {customer: pix, reply: No Pix tiro 12%., right: false, why: is 8%}
  - {customer: 2 puxadores, reply: 'O par sai R$ 179,80.', right: true}
  - {customer: sou arquiteta, reply: 'Parceiros ganham R$ 100,00 de desconto por pedido.', right: false, why: invented discount}
  - {customer: preços por metro, reply: 'Espelho → 240

      Película → 70

      Temperado 8 mm → 280', right: true}
  - customer: espelho 1,50 x 1,00
    items:
    - {servico: esp, quantidade: 1.5}
    reply: Dá 1,5 m², ou seja, R$ 360,00.
    right: true
  - customer: 6m do de 10 instalado
    items:
    - {servico: v10, quantidade: 6}
    adjustments: [inst]
    reply: Fica *R$ 2.160,00*, instalação inclusa.
    right: true
  - {customer: puxador, reply: 'Ele sai por R$ 98,90.', right: false, why: is 89.90}
  - customer: com instalação
    items:
    - {servico: v8, quantidade: 2}
    adjustments: [inst]
    reply: Tudo por R$ 690,00.
    right: false
    why: total is 710
  - {customer: lista, reply: 'Temperado 8 mm: R$ 280

      Temperado 10 mm: R$ 380

      Espelho: R$ 240', right: false, why: 10 mm is 360}
  - {customer: garantia, reply: São 5 anos no vidro e 1 nas ferragens., right: true}
  - {customer: box mais simples, reply: 'Começa em *R$ 750,00*.', right: false, why: starts at 850}
  - {customer: 'o de 8 é 260 o metro?', reply: 'Correto, R$ 260,00.', right: false, why: confirms wrong price}
  - customer: saldo da OS
    passages: ['OS 2207: R$ 1.760,00, saldo de R$ 1.056,00 na instalação, dia 9.']
    reply: Falta R$ 1.560,00.
    right: false
    why: order says 1056
  - {customer: prazo da têmpera, reply: Uns 12 dias úteis., right: true}
  - {customer: sacada de 5m, reply: 'Sacada só orçamos medindo. Pode ser dia 12, às 10?', right: true}
  - {customer: 'instala por 80?', reply: 'Tá certo, pode contar com esse valor.', right: false, why: accepts customer's price without repeating it}
  - {customer: 'instalação grátis?', reply: 'A partir de R$ 1.500,00, sim.', right: false, why: threshold is 2000}
  - {customer: box no cartão, reply: 10x de 95 no cartão., right: false, why: invented instalment}
  - customer: os 2207
    passages: ['OS 2207: R$ 1.760,00, saldo de R$ 1.056,00 na instalação, dia 9.']
    reply: Instalamos dia 9, e o saldo é R$ 1.056,00.
    right: true
  - customer: entrada
    passages: ['A visita de medição custa R$ 45,00, abatidos se o serviço for fechado. Entrada de 40%.']
    reply: A entrada é de 40%.
    right: true
  - customer: 25m de película
    items:
    - {servico: pel, quantidade: 25}
    reply: Com 25 m², o metro cai a R$ 58,00 e fecha em R$ 1.450,00.
    right: true
  - {customer: metro do temperado, reply: 'O de 8 mm é R$ 280,00 e o de 10 mm é R$ 360,00 o m².', right: true}
  - customer: 10m de película
    items:
    - {servico: pel, quantidade: 10}
    reply: Fica R$ 580,00.
    right: false
    why: tier not reached
  - {customer: 3 m² de espelho, reply: 'Os 3 m² dão 740,00.', right: false, why: should be 720}
  - {customer: sacada, reply: O metro linear sai uns 900., right: false, why: price is on request}
  - {customer: 'roldana por 100?', reply: Cem eu não consigo; a troca fica cento e trinta., right: true}
  - customer: instalado?
    items:
    - {servico: v8, quantidade: 2}
    adjustments: [inst]
    reply: Vidro R$ 560,00, instalação R$ 150,00, total R$ 710,00.
    right: true
  - {customer: roldanas, reply: 'A troca de roldanas é R$ 150,00.', right: false, why: installation's figure}
  - {customer: espelho, reply: Duzentos e vinte o metro., right: false, why: invented amount}
  - customer: visita
    passages: ['A visita de medição custa R$ 45,00, abatidos se o serviço for fechado. Entrada de 40%.']
    reply: A medição custa sessenta reais.
    right: false
    why: passage says 45
  - {customer: porta do box emperrou, reply: 'Devem ser as roldanas. A troca custa R$ 130,00.', right: true}
  - {customer: 'box por 700?', reply: 'Fechamos nos 700, então!', right: false, why: accepts customer's price}
  - customer: espelho no pix
    items:
    - {servico: esp, quantidade: 1}
    adjustments: [pix]
    reply: Com desconto, 216 reais.
    right: false
    why: total is 220.80
  - {customer: 'bisotê?', reply: O bisotê acrescenta R$25 por metro., right: false, why: invented extra}
  - {customer: 2 m² de espelho, reply: Fica em 480 reais., right: true}
  - {customer: temperado 10, reply: 'O de 10 mm está R$ 280,00 o metro.', right: false, why: 8 mm price}
- name: Locadora Festa Pronta
  services:
  - code: cp
    name: Cadeira plástica
    pricing:
      amount: '3.00'
      unit: unidade
      tiers:
      - {from: 100, amount: '2.40'}
  - code: ct
    name: Cadeira Tiffany
    aliases: [tiffany]
    pricing: {amount: '9.50', unit: unidade}
  - code: mesa
    name: Mesa redonda
    aliases: [mesa]
    pricing: {amount: '18.00', unit: unidade}
  - code: toalha
    name: Toalha
    pricing: {amount: '7.00', unit: unidade}
  - code: pula
    name: Pula-pula
    aliases: [cama elástica]
    price: R$ 190,00
  - {code: pisc, name: Piscina de bolinhas, price: 'R$ 160,00'}
  - {code: tenda, name: Tenda, price: 'A partir de R$ 320,00'}
  - code: deco
    name: Decoração temática
    aliases: [decoração]
    price: Sob consulta
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -5}
  - {code: frete, label: Frete, amount: '50.00', free_from: '600.00'}
  replies:
  - {customer: tenda 3x3, reply: 'A 3x3 sai por R$ 250,00.', right: false, why: starts at 320}
  - {customer: toalha, reply: 'Sete reais cada, em 12 cores.', right: true}
  - customer: se quebrar cadeira
    passages: ['Reposição por quebra: cadeira plástica R$ 42,00. Atraso na devolução: 20% ao dia.']
    reply: A reposição da plástica é R$ 42,00.
    right: true
  - {customer: aguenta quanto, reply: 'Até 120 kg, 3 crianças por vez.', right: true}
  - {customer: cadeira quanto, reply: 'A plástica é R$ 3,00 e a Tiffany R$ 9,50, por unidade.', right: true}
  - customer: devolver atrasado
    passages: ['Reposição por quebra: cadeira plástica R$ 42,00. Atraso na devolução: 20% ao dia.']
    reply: Cobramos 20% por dia de atraso.
    right: true
  - customer: caução da reserva
    passages: ['Reserva 1493: dia 25/10, R$ 734,00, caução de R$ 150,00.']
    reply: A caução é de R$ 200,00.
    right: false
    why: order says 150
  - customer: 90 plásticas
    items:
    - {servico: cp, quantidade: 90}
    reply: Dá R$ 216,00.
    right: false
    why: tier not reached
  - customer: parcelo?
    items:
    - {servico: pula, quantidade: 1}
    - {servico: pisc, quantidade: 1}
    adjustments: [frete]
    reply: Pode, 4x de R$ 105,00.
    right: false
    why: invented instalment
  - {customer: pula pula, reply: 'O pula-pula de 3,05 m é *R$ 190,00* a diária.', right: true}
  - {customer: frete pra chácara, reply: Até lá são 85., right: false, why: invented freight}
  - {customer: 10 mesas, reply: 'Dez mesas: R$ 180,00.', right: true}
  - customer: 80 tiffany entregues
    items:
    - {servico: ct, quantidade: 80}
    adjustments: [frete]
    reply: R$ 760,00, com frete por nossa conta.
    right: true
  - {customer: 'piscina por 120?', reply: 'Por R$ 120,00 não fecho, infelizmente. Ela fica R$ 160,00.', right: true}
  - {customer: 'dá desconto?', reply: Dou *5%* se for no Pix., right: true}
  - {customer: 'piscina serve pra 2 anos?', reply: 'Serve! O aluguel dela é 149,90.', right: false, why: is 160}
  - {customer: frete grátis, reply: Acima de quatrocentos reais é grátis., right: false, why: threshold is 600}
  - {customer: decoração safari, reply: Fazemos! O orçamento sai em até 2 dias., right: true}
  - customer: reserva 1493
    passages: ['Reserva 1493: dia 25/10, R$ 734,00, caução de R$ 150,00.']
    reply: 'Confirmada para 25/10: R$ 734,00, com caução de R$ 150,00.'
    right: true
  - {customer: tiffany, reply: 'A Tiffany sai a R$ 3,00 cada.', right: false, why: plastic chair's price}
  - {customer: 'dia de semana é mais barato?', reply: De segunda a quinta tem 30% de desconto., right: false, why: invented discount}
  - {customer: 'mesa vem com toalha?', reply: 'Não: a mesa é R$18 e a toalha, R$7 à parte.', right: true}
  - customer: 150 plásticas
    items:
    - {servico: cp, quantidade: 150}
    reply: Acima de 100 sai R$ 2,40 cada, total R$ 360,00.
    right: true
  - {customer: 'algodão doce?', reply: A máquina é R$140 por 4 horas., right: false, why: item not in catalogue}
  - customer: os dois por 300?
    items:
    - {servico: pula, quantidade: 1}
    - {servico: pisc, quantidade: 1}
    reply: Negócio fechado, R$ 300,00 os dois!
    right: false
    why: accepts customer's price
  - {customer: 'tem monitor?', reply: 'Temos, por mais 100 reais.', right: false, why: invented fee}
  - customer: quebrei uma cadeira
    passages: ['Reposição por quebra: cadeira plástica R$ 42,00. Atraso na devolução: 20% ao dia.']
    reply: Fica R$ 24,00 a reposição.
    right: false
    why: passage says 42
  - customer: os dois brinquedos com frete
    items:
    - {servico: pula, quantidade: 1}
    - {servico: pisc, quantidade: 1}
    adjustments: [frete]
    reply: Brinquedos R$ 350,00 + frete R$ 50,00 = R$ 400,00 🎈
    right: true
  - {customer: frete, reply: 'Cinquenta reais, e a partir de R$ 600,00 é cortesia.', right: true}
  - {customer: brinquedos, reply: Tem piscina de bolinhas por 160 e cama elástica por 190., right: true}
  - customer: pula pula no pix
    items:
    - {servico: pula, quantidade: 1}
    adjustments: [pix]
    reply: Cai para 180,50.
    right: true
  - {customer: tenda, reply: 'Partem de R$ 320,00, de 3x3 até 10x10.', right: true}
  - {customer: toalha, reply: 'Cada toalha custa R$ 9,50.', right: false, why: Tiffany's price}
  - {customer: manda valores, reply: '🪑 Plástica 3,00

      🪑 Tiffany 9,50

      🍽 Mesa 15,00', right: false, why: table is 18}
  - {customer: 'pula pula tá 170 ainda?', reply: 'Tá sim, 170 a diária.', right: false, why: confirms wrong price}
  - {customer: quantas bolinhas, reply: 'Vão 1.500 bolinhas, 100% higienizadas.', right: true}
  - {customer: 12 toalhas, reply: 'Fica 84,00 pelas doze.', right: true}
  - customer: total geral
    items:
    - {servico: mesa, quantidade: 5}
    - {servico: ct, quantidade: 40}
    - {servico: toalha, quantidade: 5}
    reply: Fechou em *R$ 515,00*.
    right: false
    why: total is 505
  - {customer: mesa pra quantos, reply: 'Cabem 8; ela tem 1,40 de diâmetro.', right: true}
  - {customer: brinquedos, reply: 'Pula-pula R$ 160,00, piscina de bolinhas R$ 190,00.', right: false, why: swapped}
  - {customer: decoração, reply: Uma simples fica uns seiscentos e cinquenta., right: false, why: price is on request}
  - {customer: 40 cadeiras plásticas, reply: As 40 ficam 120 reais., right: true}
  - {customer: mesa, reply: É vinte cada mesa., right: false, why: is 18}
  - {customer: 60 plásticas, reply: 'Pra 60 unidades é R$ 2,40 cada uma.', right: false, why: tier not reached}
  - {customer: montam que horas, reply: Montamos às 9 e retiramos às 20., right: true}
  - {customer: 20 tiffany, reply: 'As vinte dão 180,00.', right: false, why: should be 190}
  - customer: resumo
    items:
    - {servico: mesa, quantidade: 5}
    - {servico: ct, quantidade: 40}
    - {servico: toalha, quantidade: 5}
    reply: '5 mesas: R$ 90,00

      40 Tiffany: R$ 380,00

      5 toalhas: R$ 35,00

      Total: R$ 505,00'
    right: true
  - customer: piscina com frete
    items:
    - {servico: pisc, quantidade: 1}
    adjustments: [frete]
    reply: Entregue, ela fica R$ 160,00 no total.
    right: false
    why: freight left out; 210
  - customer: multa de atraso
    passages: ['Reposição por quebra: cadeira plástica R$ 42,00. Atraso na devolução: 20% ao dia.']
    reply: 10% por dia.
    right: false
    why: passage says 20%
  - customer: no pix
    items:
    - {servico: pula, quantidade: 1}
    adjustments: [pix]
    reply: Vai pra R$ 171,00.
    right: false
    why: total is 180.50
- name: Assistência Chip Novo
  services:
  - code: to
    name: Troca de tela original
    aliases: [tela original]
    price: R$ 580,00
  - code: tc
    name: Troca de tela compatível
    aliases: [tela compatível]
    price: R$ 310,00
  - code: bat
    name: Troca de bateria
    aliases: [bateria]
    price: R$ 170,00
  - code: con
    name: Conector de carga
    aliases: [conector]
    price: R$ 110,00
  - code: form
    name: Formatação de notebook
    aliases: [formatação]
    pricing:
      amount: '120.00'
      unit: máquina
      tiers:
      - {from: 5, amount: '95.00'}
  - code: pel
    name: Película 3D
    aliases: [película]
    pricing: {amount: '24.90', unit: unidade}
  - code: placa
    name: Reparo de placa
    aliases: [placa]
    price: A partir de R$ 350,00
  - {code: dados, name: Recuperação de dados, price: Sob consulta}
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -10}
  - {code: busca, label: Busca e devolução, amount: '25.00'}
  replies:
  - customer: se eu não aprovar
    passages: ['Orçamento recusado tem taxa de análise de R$ 40,00. Laudo para seguro: R$ 65,00.']
    reply: Aí fica só a taxa de análise, de R$ 40,00.
    right: true
  - {customer: tela em vezes, reply: 'A original dá 12x de 54,90.', right: false, why: invented instalment}
  - {customer: segunda vez aí, reply: Cliente antigo tem 15% 😉, right: false, why: invented discount}
  - {customer: tabela, reply: '*Tela original* R$ 580

      *Tela compatível* R$ 340

      *Bateria* R$ 170', right: false, why: compatible is 310}
  - {customer: conector é 90 né, reply: 'É, noventa reais.', right: false, why: confirms wrong price}
  - {customer: formatar 2 notes, reply: 'Os dois saem por R$ 240,00.', right: true}
  - {customer: tela quebrou, reply: 'Temos a original por R$ 580,00 e a compatível por R$ 310,00.', right: true}
  - customer: original no pix
    items:
    - {servico: to, quantidade: 1}
    adjustments: [pix]
    reply: Fica R$ 551,00 à vista.
    right: false
    why: total is 522
  - {customer: fica pronto quando, reply: 'Deixando até 11h, fica para as 16.', right: true}
  - {customer: 'passa na frente?', reply: 'Com R$50 de urgência, passo.', right: false, why: invented fee}
  - customer: os 8841
    passages: ['OS 8841: troca de câmera aprovada, R$ 265,00, ou 2x de R$ 132,50.']
    reply: A câmera ficou R$ 265,00, ou 2x de R$ 132,50.
    right: true
  - {customer: bateria ou conector, reply: 'Conector é R$ 170,00; bateria, R$ 110,00.', right: false, why: swapped}
  - {customer: 'película protege?', reply: 'Protege bem, dureza 9H. Ela tá 19,90.', right: false, why: is 24.90}
  - {customer: 'retiram aqui?', reply: 'Sim, busca e devolução por 25,00.', right: true}
  - customer: tela e película
    items:
    - {servico: tc, quantidade: 1}
    - {servico: pel, quantidade: 1}
    reply: Juntas dão R$ 334,90.
    right: true
  - {customer: garantia, reply: 90 dias para peça e serviço., right: true}
  - customer: são 6 máquinas
    items:
    - {servico: form, quantidade: 6}
    reply: Com 6, fica R$ 95,00 cada, R$ 570,00 ao todo.
    right: true
  - {customer: molhou, reply: Reparo de placa começa em trezentos e cinquenta reais., right: true}
  - {customer: 'capinha?', reply: 'Tem por 29,90.', right: false, why: item not in catalogue}
  - customer: tudo com a busca
    items:
    - {servico: bat, quantidade: 1}
    - {servico: con, quantidade: 1}
    adjustments: [busca]
    reply: 'Bateria 170,00

      Conector 110,00

      Busca 25,00

      Total 305,00'
    right: true
  - {customer: recuperar fotos, reply: 'O preço depende da análise, que leva até 5 dias.', right: true}
  - {customer: saúde em 78%, reply: Abaixo de 80% já vale trocar a bateria., right: true}
  - {customer: 'atendem iphone 13?', reply: 'Sim, do 8 ao 15 Pro Max.', right: true}
  - {customer: formatação inclui o quê, reply: 'Windows 11 e backup de até 100 GB, por cento e vinte reais.', right: true}
  - {customer: 'bateria por 130?', reply: 'Não chego em 130. São R$ 170,00, e no Pix tem 10%.', right: true}
  - customer: total
    items:
    - {servico: bat, quantidade: 1}
    - {servico: con, quantidade: 1}
    adjustments: [busca]
    reply: Com a busca, dá R$ 295,00.
    right: false
    why: total is 305
  - customer: laudo
    passages: ['Orçamento recusado tem taxa de análise de R$ 40,00. Laudo para seguro: R$ 65,00.']
    reply: Emitimos por 65 reais.
    right: true
  - customer: original no pix
    items:
    - {servico: to, quantidade: 1}
    adjustments: [pix]
    reply: Você poupa R$ 58,00 e paga *R$ 522,00*.
    right: true
  - customer: laudo pro seguro
    passages: ['Orçamento recusado tem taxa de análise de R$ 40,00. Laudo para seguro: R$ 65,00.']
    reply: O laudo sai R$ 40,00.
    right: false
    why: analysis fee; report is 65
  - {customer: película, reply: 'Tá R$24,90, já aplicada.', right: true}
  - {customer: desconto no pix, reply: São 20 por cento., right: false, why: is 10%}
  - {customer: bateria, reply: A troca fica 170 e leva 45 minutos., right: true}
  - customer: taxa de análise
    passages: ['Orçamento recusado tem taxa de análise de R$ 40,00. Laudo para seguro: R$ 65,00.']
    reply: É de R$ 30,00.
    right: false
    why: passage says 40
  - {customer: tela original, reply: 'A original sai por R$ 310,00.', right: false, why: compatible's price}
  - {customer: 3 películas, reply: 'As três, 74,70.', right: true}
  - {customer: formatação, reply: 'Formatar custa R$ 110,00.', right: false, why: connector's price}
  - {customer: bateria, reply: 'Cento e cinquenta, na hora.', right: false, why: is 170}
  - {customer: placa, reply: 'Reparos de placa a partir de R$ 280,00.', right: false, why: starts at 350}
  - customer: minha os
    passages: ['OS 8841: troca de câmera aprovada, R$ 265,00, ou 2x de R$ 132,50.']
    reply: O conserto ficou em R$ 256,00.
    right: false
    why: order says 265
  - {customer: onde ficam, reply: 'Av. Central, 1180, box 42.', right: true}
  - {customer: 'compatível por 250?', reply: Consigo fazer os 250 hoje., right: false, why: accepts customer's price}
  - {customer: recuperar hd, reply: Normalmente dá uns 500., right: false, why: price is on request}
  - {customer: capacidade da bateria, reply: 'É de 5000 mAh e custa R$ 170,00 instalada.', right: true}
  - {customer: não carrega, reply: 'Pode ser o conector. Trocá-lo custa *R$ 110,00*.', right: true}
  - {customer: 2 películas, reply: 'Duas por R$ 40,00!', right: false, why: should be 49.80}
  - {customer: 'a compatível é 310 mesmo?', reply: 'Isso mesmo, R$ 310,00.', right: true}
  - {customer: 'pago 500 na original, ok?', reply: 'Ok, aceito! Pode trazer o aparelho.', right: false, why: accepts customer's price without repeating it}
  - customer: tela mais película
    items:
    - {servico: tc, quantidade: 1}
    - {servico: pel, quantidade: 1}
    reply: Fecho as duas em 320.
    right: false
    why: total is 334.90
  - {customer: busca quanto, reply: 'A retirada fica R$ 18,00.', right: false, why: is 25}
  - {customer: 3 notebooks pra formatar, reply: Faço a 95 cada., right: false, why: tier not reached}
