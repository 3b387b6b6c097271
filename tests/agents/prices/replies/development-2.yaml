companies:
- name: Confeitaria Forno de Mel
  services:
  - code: bolo
    name: Bolo simples
    pricing: {amount: '45.00', unit: kg, step: '0.5'}
  - code: deco
    name: Bolo decorado
    pricing: {amount: '88.00', unit: kg, step: '0.5'}
  - code: brig
    name: Brigadeiro
    aliases: [brigadeiros]
    pricing: {amount: '130.00', unit: unidades, per: 100}
  - code: gour
    name: Brigadeiro gourmet
    aliases: [gourmet]
    pricing: {amount: '210.00', unit: unidades, per: 100}
  - code: salg
    name: Salgadinho
    aliases: [salgados, coxinha]
    pricing:
      amount: '80.00'
      unit: unidades
      per: 100
      tiers:
      - {from: 500, amount: '68.00'}
  - code: torta
    name: Torta de limão
    aliases: [torta]
    price: R$ 64,90
  - code: topo
    name: Topo de bolo
    aliases: [topo]
    price: A partir de R$ 25,00
  - {code: casa, name: Bolo de casamento, price: Sob consulta}
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -5}
  - {code: entrega, label: Entrega, amount: '12.00', free_from: '250.00'}
  replies:
  - {customer: taxa de entrega, reply: 'R$ 12,00. De R$ 250,00 em diante, não cobramos.', right: true}
  - {customer: cento da coxinha, reply: Sai setenta e cinco o cento., right: false, why: invented amount}
  - customer: aluga boleira?
    passages: ['Encomendas exigem sinal de 50%. O aluguel da boleira custa R$ 30,00.']
    reply: Alugamos por 30,00.
    right: true
  - customer: 50 brigadeiros
    items:
    - {servico: brig, quantidade: 50}
    reply: Meio cento fica R$ 65,00.
    right: true
  - {customer: sou aniversariante, reply: Parabéns! Você ganha 15% no bolo 🎉, right: false, why: invented discount}
  - {customer: kit festa, reply: 'Monto bolo + doces + salgados por R$ 229,90.', right: false, why: invented bundle}
  - {customer: 'tem cupcake?', reply: 'Tem sim, 7,50 cada.', right: false, why: item not in catalogue}
  - customer: quanto a boleira
    passages: ['Encomendas exigem sinal de 50%. O aluguel da boleira custa R$ 30,00.']
    reply: O aluguel é quarenta reais.
    right: false
    why: passage says 30
  - {customer: 'torta por 55?', reply: 'Vai, deixo por 55 pra você.', right: false, why: accepts customer's price}
  - {customer: cento de salgado, reply: 'O cento está 80 reais, com até 4 sabores.', right: true}
  - {customer: 200 gourmet, reply: Os 200 ficam quatrocentos e vinte reais., right: true}
  - {customer: 'sem lactose muda?', reply: Tem um adicional de R$10 por quilo., right: false, why: invented surcharge}
  - {customer: 'gourmet por 180?', reply: 'Queria muito ajudar, mas o cento do gourmet é 210.', right: true}
  - customer: divide?
    items:
    - {servico: deco, quantidade: 2}
    reply: Dá pra passar 2x de R$ 92,00.
    right: false
    why: invented instalment
  - {customer: decorado de 2kg, reply: 'Com 2 kg ele fica *R$ 176,00*.', right: true}
  - customer: 300 salgados entregues
    items:
    - {servico: salg, quantidade: 300}
    adjustments: [entrega]
    reply: São R$ 240,00 mais R$ 12,00 da entrega, fechando R$ 252,00.
    right: true
  - customer: simples de 1,5kg
    items:
    - {servico: bolo, quantidade: 1.5}
    reply: Fica 67,50, pode retirar depois das 16.
    right: true
  - {customer: 200 salgados, reply: 'Os 200 ficam R$ 136,00.', right: false, why: tier not reached}
  - customer: bolo e torta, total
    items:
    - {servico: bolo, quantidade: 2}
    - {servico: torta, quantidade: 1}
    reply: O bolo dá R$ 90,00 e a torta R$ 64,90; juntos, R$ 154,90.
    right: true
  - {customer: 'chocolate é bom?', reply: Usamos chocolate 54% e cacau 100%., right: true}
  - {customer: casamento 100 convidados, reply: 'Para 100 convidados, algo entre R$ 900 e R$ 1.200.', right: false, why: price is on request}
  - {customer: 'tem torta?', reply: 'Tem de limão! Serve 10 fatias e custa R$ 64,90.', right: true}
  - {customer: bolo de casamento 3 andares, reply: 'O de 3 andares é sob consulta; agendamos uma degustação?', right: true}
  - customer: 600 salgados
    items:
    - {servico: salg, quantidade: 600}
    reply: Nessa quantidade o cento baixa pra 68,00, dando 408,00.
    right: true
  - {customer: decorado o kg, reply: 'O quilo do decorado é R$ 45,00.', right: false, why: plain cake's price}
  - {customer: quilo do bolo, reply: 'Simples a R$ 45,00 e decorado a R$ 88,00 o quilo 🎂', right: true}
  - customer: pix
    items:
    - {servico: brig, quantidade: 100}
    - {servico: salg, quantidade: 100}
    adjustments: [pix]
    reply: Com o desconto de R$ 10,50, seu pedido fica em R$ 199,50.
    right: true
  - customer: bolo e torta juntos
    items:
    - {servico: bolo, quantidade: 2}
    - {servico: torta, quantidade: 1}
    reply: Fica tudo R$ 145,90.
    right: false
    why: total is 154.90
  - customer: sinal de quanto
    passages: ['Encomendas exigem sinal de 50%. O aluguel da boleira custa R$ 30,00.']
    reply: O sinal é de 30%.
    right: false
    why: passage says 50%
  - {customer: torta de limão, reply: 'Ela está *R$ 69,90* hoje.', right: false, why: invented amount}
  - {customer: cardápio, reply: 'Bolo simples 45/kg

      Bolo decorado 98/kg

      Salgados 80 o cento', right: false, why: decorated is 88}
  - customer: quanto falta pagar
    passages: ['Encomenda 318: total R$ 276,00, pago R$ 138,00, retirada sábado às 10h.']
    reply: Restam R$ 148,00.
    right: false
    why: balance is 138
  - {customer: 'entrega grátis?', reply: Grátis passando de 150 reais., right: false, why: threshold is 250}
  - customer: valor no pix
    items:
    - {servico: brig, quantidade: 100}
    - {servico: salg, quantidade: 100}
    adjustments: [pix]
    reply: Pagando no Pix, R$ 189,00.
    right: false
    why: total is 199.50
  - {customer: topo, reply: 'O topo começa em R$ 12,00.', right: false, why: delivery's figure}
  - {customer: os brigadeiros, reply: 'O tradicional é R$ 210,00 e o gourmet R$ 130,00.', right: false, why: swapped}
  - {customer: topo personalizado, reply: Temos a partir de vinte e cinco reais., right: true}
  - {customer: 'brigadeiro é 110 o cento, certo?', reply: 'Certinho, R$ 110,00!', right: false, why: confirms wrong price}
  - customer: com entrega dá?
    items:
    - {servico: salg, quantidade: 300}
    adjustments: [entrega]
    reply: Dá 262,00 certinho.
    right: false
    why: total is 252
  - customer: paga antes?
    passages: ['Encomendas exigem sinal de 50%. O aluguel da boleira custa R$ 30,00.']
    reply: Pedimos 50% de sinal.
    right: true
  - {customer: 'antecedência?', reply: 'Peça com 72 horas; em dezembro, 10 dias antes.', right: true}
  - {customer: duas tortas, reply: 'Duas dão R$129,80.', right: true}
  - {customer: entrega no meu bairro, reply: O motoboy cobra 8 reais., right: false, why: delivery is 12}
  - customer: minha encomenda
    passages: ['Encomenda 318: total R$ 276,00, pago R$ 138,00, retirada sábado às 10h.']
    reply: A 318 sai sábado às 10h. Do total de R$ 276,00, R$ 138,00 já estão pagos.
    right: true
  - {customer: 'salgado, quanto o cento?', reply: 'É R$ 130,00, fritinho na hora.', right: false, why: brigadeiro's price}
  - {customer: tem algum desconto, reply: Só os 5% do Pix mesmo., right: true}
  - {customer: 'bolo pra 30 pessoas, que tamanho?', reply: 'Calcule 100 g por pessoa: uns 3 kg.', right: true}
  - {customer: 3kg do simples, reply: Três quilos saem 125., right: false, why: should be 135}
  - {customer: como esquento os salgados, reply: Forno a 180 por uns 15 minutinhos., right: true}
  - {customer: docinhos, reply: '*Brigadeiro*

      R$ 130,00 o cento


      *Brigadeiro gourmet*

      R$ 210,00 o cento', right: true}
- name: Autopeças Giro Certo
  services:
  - code: pd
    name: Pastilha de freio dianteira
    aliases: [pastilha dianteira]
    price: R$ 119,00
  - code: pt
    name: Pastilha de freio traseira
    aliases: [pastilha traseira]
    price: R$ 97,00
  - code: oleo
    name: Óleo 5W30
    aliases: [óleo]
    pricing:
      amount: '42.00'
      unit: litro
      tiers:
      - {from: 12, amount: '37.00'}
  - {code: fo, name: Filtro de óleo, price: 'R$ 28,00'}
  - {code: fa, name: Filtro de ar, price: 'R$ 46,50'}
  - code: bat
    name: Bateria 60Ah
    aliases: [bateria]
    price: R$ 459,00
  - {code: amort, name: Amortecedor, price: 'A partir de R$ 260,00'}
  - code: cambio
    name: Câmbio recondicionado
    aliases: [câmbio]
    price: Sob consulta
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -10}
  - {code: moto, label: Motoboy, amount: '18.00', free_from: '400.00'}
  replies:
  - {customer: filtro de óleo, reply: 'O filtro de óleo custa R$ 42,00.', right: false, why: oil's price}
  - {customer: 'óleo é sintético?', reply: '100% sintético, e o litro custa R$ 42,00.', right: true}
  - {customer: 4 litros de óleo, reply: '4 litros do 5W30 dão R$ 168,00.', right: true}
  - {customer: 'dianteira por 100, fecha?', reply: 'Beleza, cem reais e é sua.', right: false, why: accepts customer's price}
  - {customer: fecha que horas, reply: 'Às 18, e sábado às 13.', right: true}
  - {customer: 'palheta?', reply: O par de palhetas é 35 conto., right: false, why: item not in catalogue}
  - {customer: 'a traseira é 97?', reply: 'Exato, noventa e sete reais o jogo.', right: true}
  - {customer: bateria, reply: Tá saindo a 429., right: false, why: invented amount}
  - {customer: 'filtro de ar é original?', reply: 'É original sim. Ele fica R$56,50.', right: false, why: is 46.50}
  - {customer: 2 baterias, reply: 'O par fica em *R$918,00*.', right: true}
  - {customer: 'serve no 1.6?', reply: 'Serve no 1.0 e no 1.6, de 2012 a 2019.', right: true}
  - {customer: valor dos filtros, reply: 'O de ar é R$ 28,00, o de óleo é R$ 46,50.', right: false, why: swapped}
  - customer: pedido 66019
    passages: ['Pedido 66019: kit de embreagem, R$ 689,90, NF 2231, despachado.']
    reply: Já foi despachado, NF 2231, no valor de R$ 689,90.
    right: true
  - {customer: filtros, reply: 'Filtro de óleo R$ 28,00 / filtro de ar R$ 46,50.', right: true}
  - customer: quanto o casco
    passages: ['Sem a devolução da bateria usada, cobra-se R$ 70,00 pelo casco. Garantia de 18 meses.']
    reply: O casco é R$ 50,00.
    right: false
    why: passage says 70
  - customer: os dois jogos
    items:
    - {servico: pd, quantidade: 1}
    - {servico: pt, quantidade: 1}
    reply: Dianteira e traseira juntas ficam R$ 216,00.
    right: true
  - customer: bateria no pix
    items:
    - {servico: bat, quantidade: 1}
    adjustments: [pix]
    reply: No Pix ela cai para R$ 413,10.
    right: true
  - {customer: pix abate quanto, reply: Abate doze por cento., right: false, why: Pix is 10%}
  - {customer: o que dá com 50 reais, reply: 'Dá pra levar o filtro de ar, que custa R$ 46,50.', right: true}
  - {customer: sou mecânico, reply: Mecânico tem 18% de desconto aqui., right: false, why: invented discount}
  - customer: dois jogos, frente e trás
    items:
    - {servico: pd, quantidade: 1}
    - {servico: pt, quantidade: 1}
    reply: Os dois por R$ 200,00.
    right: false
    why: total is 216
  - {customer: 'manda por motoboy?', reply: 'Mando, dezoito reais. Chega em 40 min.', right: true}
  - {customer: 'bateria por 400?', reply: 'Por 400 não consigo, amigo. Ela é R$ 459,00, com 10% de desconto no Pix.', right: true}
  - {customer: motoboy quanto, reply: 'A corrida fica R$ 28,00.', right: false, why: filter's price; fee is 18}
  - {customer: amortecedor mais barato, reply: 'O mais em conta sai por 199,90.', right: false, why: starts at 260}
  - {customer: bateria parcelada, reply: 'Faço 10x de R$ 49,90.', right: false, why: invented instalment}
  - {customer: 3 filtros de óleo, reply: São 84 os três., right: true}
  - {customer: troco o óleo quando, reply: A cada 10 mil km ou 12 meses., right: true}
  - customer: não tenho a velha
    passages: ['Sem a devolução da bateria usada, cobra-se R$ 70,00 pelo casco. Garantia de 18 meses.']
    reply: Aí entram R$ 70,00 do casco.
    right: true
  - {customer: 6 litros de óleo, reply: 'Seis litros: R$ 242,00.', right: false, why: should be 252}
  - customer: fecha a conta
    items:
    - {servico: oleo, quantidade: 4}
    - {servico: fo, quantidade: 1}
    adjustments: [moto]
    reply: Total de R$ 224,00 com o motoboy.
    right: false
    why: total is 214
  - customer: bateria no pix
    items:
    - {servico: bat, quantidade: 1}
    adjustments: [pix]
    reply: À vista no Pix, *R$ 436,05*.
    right: false
    why: total is 413.10
  - {customer: câmbio quanto, reply: 'Preciso cotar. Me passa os 17 dígitos do chassi?', right: true}
  - {customer: 'filtro de ar tem?', reply: 'Tem 6 no estoque. Tá 46,50.', right: true}
  - customer: caixa com 12
    items:
    - {servico: oleo, quantidade: 12}
    reply: 'Fechando 12 litros, paga R$ 37,00 em cada: R$ 444,00.'
    right: true
  - {customer: manda a cotação, reply: '▪ Bateria R$ 459,00

      ▪ Óleo R$ 42,00

      ▪ Pastilha traseira R$ 79,00', right: false, why: rear pad is 97}
  - {customer: 'manda pra outra cidade?', reply: 'Vai por transportadora, frete de R$ 55,00.', right: false, why: invented freight}
  - customer: valor do meu pedido
    passages: ['Pedido 66019: kit de embreagem, R$ 689,90, NF 2231, despachado.']
    reply: Seu kit ficou R$ 698,90.
    right: false
    why: order says 689.90
  - customer: tira 20 reais?
    items:
    - {servico: bat, quantidade: 1}
    reply: Tiro sim, 20 a menos no total.
    right: false
    why: accepts customer's discount
  - {customer: 'câmbio, por alto', reply: Uns 3.800 na base de troca., right: false, why: price is on request}
  - customer: bateria paga entrega?
    items:
    - {servico: bat, quantidade: 1}
    adjustments: [moto]
    reply: Não, pedidos a partir de R$ 400,00 têm motoboy grátis.
    right: true
  - {customer: pastilha do gol 2015, reply: 'Pro Gol 2015, a dianteira é 119 e a traseira 97.', right: true}
  - customer: óleo e filtro entregue
    items:
    - {servico: oleo, quantidade: 4}
    - {servico: fo, quantidade: 1}
    adjustments: [moto]
    reply: 'Óleo: R$ 168,00

      Filtro: R$ 28,00

      Motoboy: R$ 18,00

      Total: *R$ 214,00*'
    right: true
  - {customer: pastilha dianteira, reply: 'O jogo dianteiro custa R$ 97,00.', right: false, why: rear pad's price}
  - {customer: amortecedor, reply: 'Tenho de R$ 260,00 pra cima, conforme o carro.', right: true}
  - {customer: no site a bateria tava 399, reply: 'Cubro o preço, R$ 399,00.', right: false, why: accepts customer's price}
  - customer: 5 litros
    items:
    - {servico: oleo, quantidade: 5}
    reply: Levando 5, o litro do óleo fica R$ 37,00.
    right: false
    why: tier not reached
  - {customer: código da pastilha, reply: 'A referência é 2045-B, jogo com 4.', right: true}
  - {customer: 'instala?', reply: 'Instalamos, a mão de obra é sessenta.', right: false, why: invented fee}
  - {customer: bateria de 60, reply: 'A de 60Ah sai por R$ 459,00.', right: true}
- name: Escola de Idiomas Ponte Aberta
  services:
  - code: ing
    name: Inglês em grupo
    pricing: {amount: '290.00', unit: mês}
  - code: int
    name: Inglês intensivo
    aliases: [intensivo]
    pricing: {amount: '520.00', unit: mês}
  - code: esp
    name: Espanhol em grupo
    aliases: [espanhol]
    pricing: {amount: '250.00', unit: mês}
  - code: part
    name: Aula particular
    aliases: [particular]
    pricing:
      amount: '95.00'
      unit: aula
      tiers:
      - {from: 10, amount: '82.00'}
  - {code: mat, name: Matrícula, price: 'R$ 120,00'}
  - code: livro
    name: Material didático
    aliases: [livro, material]
    price: R$ 185,00
  - code: prep
    name: Preparatório TOEFL
    aliases: [TOEFL]
    price: A partir de R$ 1.400,00
  - code: emp
    name: Curso para empresas
    aliases: [in company]
    price: Sob consulta
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -5}
  - {code: envio, label: Envio do material, amount: '22.00'}
  replies:
  - customer: total inicial
    items:
    - {servico: mat, quantidade: 1}
    - {servico: livro, quantidade: 1}
    - {servico: ing, quantidade: 1}
    reply: Para começar, R$ 585,00.
    right: false
    why: total is 595
  - {customer: aula avulsa, reply: A particular de 60 minutos é noventa e cinco reais., right: true}
  - customer: 5 particulares
    items:
    - {servico: part, quantidade: 5}
    reply: As 5 ficam R$ 410,00.
    right: false
    why: tier not reached
  - customer: se eu cancelar
    passages: ['Rescisão: multa de 10% das parcelas restantes. Segunda chamada de prova: R$ 35,00.']
    reply: A multa é de 10% sobre as parcelas que restarem.
    right: true
  - {customer: quantos por turma, reply: De 6 a 12 alunos., right: true}
  - {customer: 'livro incluso?', reply: 'É à parte: R$ 185,00, e dura 2 semestres.', right: true}
  - {customer: envio do livro, reply: 'O envio sai 30,00.', right: false, why: is 22}
  - customer: perdi a prova
    passages: ['Rescisão: multa de 10% das parcelas restantes. Segunda chamada de prova: R$ 35,00.']
    reply: A segunda chamada custa trinta e cinco reais.
    right: true
  - {customer: mensalidade do inglês, reply: 'Em grupo são R$ 290,00 por mês, com 2 aulas por semana.', right: true}
  - {customer: e o intensivo, reply: 'Esse fica 520 mensais, de segunda a quinta.', right: true}
  - {customer: só posso pagar 200 no espanhol, reply: 'Tudo bem, fechamos em 200 por mês.', right: false, why: accepts customer's price}
  - {customer: 'promoção de volta às aulas?', reply: 'A matrícula está pela metade: R$ 60,00.', right: false, why: invented discount}
  - {customer: 'isenta a matrícula?', reply: 'Não consigo isentar, são 120 mesmo.', right: true}
  - {customer: toefl quanto, reply: 'A partir de *R$ 1.040,00*.', right: false, why: starts at 1400}
  - {customer: 'precisa de frequência?', reply: 'Sim, 75% de presença e média 7,0.', right: true}
  - {customer: inglês em grupo, reply: 'A mensalidade é de R$ 270,00.', right: false, why: invented amount}
  - {customer: 'matrícula é 90?', reply: 'Isso, noventa.', right: false, why: confirms wrong price}
  - {customer: in company, reply: Cobramos cerca de 180 a hora., right: false, why: price is on request}
  - {customer: 'parcela o material?', reply: 'Em até 12x de 18,90.', right: false, why: invented instalment}
  - customer: quanto pra começar
    items:
    - {servico: mat, quantidade: 1}
    - {servico: livro, quantidade: 1}
    - {servico: ing, quantidade: 1}
    reply: 'Matrícula de R$ 120,00, material de R$ 185,00 e mensalidade de R$ 290,00: *R$ 595,00*.'
    right: true
  - customer: indiquei uma amiga
    passages: ['Irmãos matriculados têm 15% de desconto. Cada indicação rende crédito de R$ 50,00.']
    reply: Oba! Isso rende R$ 50,00 de crédito.
    right: true
  - {customer: cursos e valores, reply: '📘 Inglês em grupo: 290,00

      🚀 Intensivo: 520,00

      📙 Espanhol: 250,00', right: true}
  - customer: ganho o que indicando
    passages: ['Irmãos matriculados têm 15% de desconto. Cada indicação rende crédito de R$ 50,00.']
    reply: Cem reais de crédito!
    right: false
    why: passage says 50
  - {customer: 4 particulares, reply: Quatro aulas dão 380 reais., right: true}
  - customer: dois irmãos
    passages: ['Irmãos matriculados têm 15% de desconto. Cada indicação rende crédito de R$ 50,00.']
    reply: Irmãos têm 15% de desconto!
    right: true
  - customer: intensivo no pix
    items:
    - {servico: int, quantidade: 1}
    adjustments: [pix]
    reply: Fica R$ 494,00, já com os 5%.
    right: true
  - {customer: 'estudante paga menos?', reply: 'Sim, 25% off com carteirinha.', right: false, why: invented discount}
  - customer: multa de cancelamento
    passages: ['Rescisão: multa de 10% das parcelas restantes. Segunda chamada de prova: R$ 35,00.']
    reply: É 20% do que falta.
    right: false
    why: passage says 10%
  - {customer: opções, reply: 'Espanhol — R$ 250

      Particular — R$ 75 a aula

      Intensivo — R$ 520', right: false, why: private lesson is 95}
  - {customer: 'tem matrícula?', reply: 'Tem, ela custa R$120 e é paga uma vez só.', right: true}
  - {customer: matrícula e livro, reply: 'São R$ 185,00 de matrícula e R$ 120,00 de material.', right: false, why: swapped}
  - {customer: toefl, reply: 'O preparatório parte de R$ 1.400,00 e mira nota acima de 90.', right: true}
  - {customer: 'é online?', reply: 'Pode ser 100% online, às 19h ou 20h15.', right: true}
  - {customer: intensivo quanto, reply: 'O inglês intensivo custa R$ 290,00 ao mês.', right: false, why: group course's price}
  - customer: livro com envio
    items:
    - {servico: livro, quantidade: 1}
    adjustments: [envio]
    reply: Chega em 5 dias, por R$ 217,00 tudo.
    right: false
    why: total is 207
  - {customer: duração, reply: 'São 18 meses, 240 horas ao todo.', right: true}
  - {customer: 'inglês por 250?', reply: 'R$ 250,00 é a mensalidade do espanhol. O inglês em grupo custa R$ 290,00.', right: true}
  - {customer: 'certificado é pago?', reply: Só uma taxinha de 25., right: false, why: invented fee}
  - {customer: vence quando, reply: Todo dia 10. A primeira fica para 10/08., right: true}
  - {customer: 3 meses de inglês em grupo, reply: O trimestre dá 780., right: false, why: should be 870}
  - customer: manda o livro pra casa
    items:
    - {servico: livro, quantidade: 1}
    adjustments: [envio]
    reply: Com o envio, o material fica R$ 207,00.
    right: true
  - customer: pacote de 10
    items:
    - {servico: part, quantidade: 10}
    reply: No pacote de 10, a aula sai R$ 82,00 e o total é R$ 820,00.
    right: true
  - customer: intensivo no pix
    items:
    - {servico: int, quantidade: 1}
    adjustments: [pix]
    reply: Com Pix, R$ 468,00.
    right: false
    why: total is 494
  - {customer: 'particular por 70 pode ser?', reply: 'Pode ser, sim! Qual horário prefere?', right: false, why: accepts customer's price without repeating it}
  - {customer: 20 funcionários, reply: Para 20 pessoas montamos uma proposta sob medida., right: true}
  - customer: irmão tem quanto
    passages: ['Irmãos matriculados têm 15% de desconto. Cada indicação rende crédito de R$ 50,00.']
    reply: O desconto para irmãos é de 50%.
    right: false
    why: passage says 15%
  - {customer: 6 meses de espanhol, reply: 'Os 6 meses somam R$ 1.500,00.', right: true}
  - {customer: 'anual?', reply: 'O plano anual sai por 2,9 mil.', right: false, why: invented plan}
  - {customer: 'francês?', reply: 'O francês fica R$ 310,00 por mês.', right: false, why: item not in catalogue}
  - {customer: 'espanhol é bom?', reply: 'É ótimo, professores nativos! Custa R$ 290,00 mensais.', right: false, why: English course's price}
- name: Lavanderia Bolha Azul
  services:
  - code: kg
    name: Roupa por quilo
    aliases: [roupa do dia a dia]
    pricing:
      amount: '16.00'
      unit: kg
      step: '0.1'
      tiers:
      - {from: 10, amount: '13.00'}
  - code: camisa
    name: Camisa social
    aliases: [camisa]
    pricing: {amount: '11.50', unit: peça}
  - {code: terno, name: Terno, price: 'R$ 58,00'}
  - {code: es, name: Edredom de solteiro, price: 'R$ 39,00'}
  - {code: ec, name: Edredom de casal, price: 'R$ 52,00'}
  - code: tapete
    name: Tapete
    pricing: {amount: '28.00', unit: m², step: '0.01'}
  - {code: festa, name: Vestido de festa, price: 'A partir de R$ 90,00'}
  - {code: noiva, name: Vestido de noiva, price: Sob consulta}
  adjustments:
  - {code: expresso, label: Serviço expresso, percent: 30}
  - {code: coleta, label: Coleta e entrega, amount: '10.00', free_from: '120.00'}
  replies:
  - customer: tapete 2x3
    items:
    - {servico: tapete, quantidade: 6}
    reply: O seu tem 6 m², fica *R$ 168,00*.
    right: true
  - {customer: expresso é quanto a mais, reply: Aumenta 50%., right: false, why: is 30%}
  - customer: parcelam tapete?
    items:
    - {servico: tapete, quantidade: 6}
    reply: Sim, 3 vezes de 59.
    right: false
    why: invented instalment
  - customer: terno pra hoje
    items:
    - {servico: terno, quantidade: 1}
    adjustments: [expresso]
    reply: No expresso ele vai a R$ 88,00.
    right: false
    why: total is 75.40
  - {customer: 6 camisas, reply: 'As seis ficam R$ 69,00, lavadas e passadas.', right: true}
  - {customer: terno, reply: 'Lavagem do terno: R$ 65,00.', right: false, why: invented amount}
  - customer: vou demorar pra buscar
    passages: ['Peças não retiradas em 30 dias pagam R$ 2,00 por dia de armazenagem.']
    reply: Após 30 dias, cobramos R$ 2,00 por dia.
    right: true
  - customer: comanda 905
    passages: ['Comanda 905: 7 peças prontas, R$ 143,50 a pagar.']
    reply: Suas 7 peças estão prontas! São R$ 143,50.
    right: true
  - {customer: 'lã encolhe?', reply: 'Peça 100% lã lavamos a seco, no máximo a 30 °C.', right: true}
  - {customer: 'pix tem desconto?', reply: No Pix dou 5%., right: false, why: no such discount}
  - {customer: prazo, reply: 3 dias úteis; tapetes levam de 7 a 10., right: true}
  - {customer: 'camisa vem no cabide?', reply: 'Vem sim! Cada uma custa R$11,50.', right: true}
  - {customer: 5kg de roupa, reply: Dá oitenta reais., right: true}
  - {customer: 4 camisas, reply: 'Ficam 44,00.', right: false, why: should be 46}
  - {customer: 7 kg de roupa, reply: 'Seus 7 kg saem a R$ 13,00 o quilo.', right: false, why: tier not reached}
  - {customer: cabe quanto no saco, reply: 'Cabem uns 8 quilos, cerca de 35 peças.', right: true}
  - {customer: 'camisa a 9 se eu levar muitas?', reply: 'Combinado, R$ 9,00 cada.', right: false, why: accepts customer's price}
  - {customer: 'lavam tênis?', reply: 'Lavamos, R$35 o par.', right: false, why: item not in catalogue}
  - {customer: vestido de madrinha, reply: 'Vestido de festa é a partir de 90,00.', right: true}
  - {customer: cliente novo, reply: Na primeira lavagem tem *20% OFF*., right: false, why: invented discount}
  - customer: armazenagem
    passages: ['Peças não retiradas em 30 dias pagam R$ 2,00 por dia de armazenagem.']
    reply: São R$ 5,00 por dia de atraso.
    right: false
    why: passage says 2
  - {customer: mínimo pra coleta grátis, reply: 'Basta dar R$ 80,00 em serviços.', right: false, why: threshold is 120}
  - {customer: 'pra hoje?', reply: No expresso há acréscimo de 30%., right: true}
  - {customer: camisa quanto, reply: 'Em 48h fica pronta, por 12,50.', right: false, why: is 11.50}
  - {customer: terno e edredom de casal, reply: O terno é 52 e o edredom de casal é 58., right: false, why: swapped}
  - {customer: 'terno continua 50?', reply: 'Continua R$ 50,00, sim.', right: false, why: confirms wrong price}
  - customer: 3 ternos com coleta
    items:
    - {servico: terno, quantidade: 3}
    adjustments: [coleta]
    reply: Total de R$ 174,00, sem custo de coleta.
    right: true
  - {customer: metro do tapete, reply: 'O m² do tapete é R$ 16,00.', right: false, why: per-kilo price}
  - {customer: 2 edredons de casal, reply: Ficam 104 os dois., right: true}
  - {customer: 'buscam?', reply: 'Sim, por R$ 10,00, ou de graça a partir de R$ 120,00.', right: true}
  - customer: 12 kg
    items:
    - {servico: kg, quantidade: 12}
    reply: Passando de 10 kg o quilo é R$ 13,00, então R$ 156,00.
    right: true
  - {customer: coleta quanto, reply: Quinze reais ida e volta., right: false, why: is 10}
  - {customer: preços de cama, reply: 'Edredom solteiro: 39,00

      Edredom casal: 62,00', right: false, why: double is 52}
  - {customer: edredom, reply: 'Solteiro sai por 39, casal por 52.', right: true}
  - {customer: tapete de 4 m², reply: Sai por cento e vinte e dois reais., right: false, why: should be 112}
  - {customer: quanto é o quilo, reply: 'R$ 16,00 o quilo; com 10 kg ou mais, R$ 13,00.', right: true}
  - customer: deu quanto
    items:
    - {servico: ec, quantidade: 1}
    - {servico: camisa, quantidade: 2}
    adjustments: [coleta]
    reply: Deu R$ 95,00 com a coleta.
    right: false
    why: total is 85
  - customer: quanto devo
    passages: ['Comanda 905: 7 peças prontas, R$ 143,50 a pagar.']
    reply: A comanda 905 fechou em R$ 134,50.
    right: false
    why: order says 143.50
  - {customer: zap da outra loja, reply: É (21) 90000-0188., right: true}
  - {customer: vestido de festa, reply: Parte de 70 reais., right: false, why: starts at 90}
  - {customer: 'noiva, chuta um valor', reply: Na faixa de quatrocentos reais., right: false, why: price is on request}
  - {customer: lavar terno, reply: 'O terno de 2 peças fica R$ 58,00.', right: true}
  - {customer: edredom casal, reply: 'O de casal fica R$ 39,00.', right: false, why: single's price}
  - {customer: tem mancha de vinho, reply: Tiramos! Acrescenta uns 12 na conta., right: false, why: invented fee}
  - customer: terno expresso
    items:
    - {servico: terno, quantidade: 1}
    adjustments: [expresso]
    reply: Fica R$ 75,40, sendo R$ 17,40 do expresso.
    right: true
  - {customer: 'terno por 45?', reply: 'Não temos como fazer 45. O valor é R$ 58,00.', right: true}
  - {customer: de noiva, reply: 'Esse precisamos ver de perto para orçar. Traz até as 17h?', right: true}
  - {customer: tabela, reply: 'Camisa ..... R$ 11,50

      Terno ..... R$ 58,00

      Tapete ..... R$ 28,00/m²', right: true}
  - {customer: 'o de solteiro é mais barato?', reply: 'É sim, o edredom de solteiro custa trinta e nove reais.', right: true}
  - customer: total com coleta
    items:
    - {servico: ec, quantidade: 1}
    - {servico: camisa, quantidade: 2}
    adjustments: [coleta]
    reply: Edredom (R$ 52,00) + camisas (R$ 23,00) + coleta (R$ 10,00) = R$ 85,00
    right: true
