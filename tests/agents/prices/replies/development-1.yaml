companies:
- name: Gráfica Ponto Ciano
  services:
  - code: cartao
    name: Cartão de visita
    aliases: [cartões]
    pricing:
      amount: '90.00'
      unit: cartões
      per: 1000
      tiers:
      - {from: 5000, amount: '75.00'}
  - code: verniz
    name: Cartão de visita com verniz
    aliases: [cartão com verniz]
    pricing: {amount: '140.00', unit: cartões, per: 1000}
  - code: panfleto
    name: Panfleto
    aliases: [flyer, folheto]
    pricing:
      amount: '120.00'
      unit: panfletos
      per: 1000
      tiers:
      - {from: 10000, amount: '98.00'}
  - code: banner
    name: Banner
    pricing: {amount: '55.00', unit: m², step: '0.01'}
  - code: arte
    name: Criação da arte
    aliases: [arte]
    price: R$ 60,00
  - code: carimbo
    name: Carimbo automático
    aliases: [carimbo]
    price: R$ 42,90
  - {code: placa, name: Placa, price: 'A partir de R$ 130,00'}
  - code: fachada
    name: Fachada em ACM
    aliases: [fachada]
    price: Sob consulta
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -5}
  - {code: entrega, label: Entrega, amount: '15.00', free_from: '300.00'}
  replies:
  - {customer: 'o panfleto é 100 o milheiro né?', reply: 'Isso mesmo, R$ 100,00 o milheiro.', right: false, why: confirms wrong price}
  - {customer: 'parcela?', reply: 'Dá pra fazer em 3x de 32,90.', right: false, why: invented instalment}
  - {customer: 'faz placa?', reply: 'Fazemos! Começa em R$ 130,00, dependendo do material.', right: true}
  - customer: falta quanto do 4821?
    passages: ['Pedido 4821: em produção. Total R$ 385,00; sinal pago R$ 200,00; saldo R$ 185,00.']
    reply: Você já pagou R$ 200,00, então restam R$ 185,00.
    right: true
  - {customer: quanto pra entregar, reply: A entrega fica vinte reais., right: false, why: delivery is 15}
  - customer: e no pix?
    items:
    - {servico: panfleto, quantidade: 1000}
    - {servico: arte, quantidade: 1}
    adjustments: [pix]
    reply: No Pix cai pra R$ 162,00.
    right: false
    why: total is 171
  - {customer: 'quanto é a arte?', reply: 'São 80, com duas revisões.', right: false, why: invented amount}
  - customer: tem multa?
    passages: ['Boletos vencidos têm multa de 2% e taxa de reemissão de R$ 4,50.']
    reply: A multa por atraso é de 3%.
    right: false
    why: passage says 2%
  - {customer: valor do cartão, reply: 'O milheiro do cartão de visita é *R$ 90,00*. Com verniz, vai para *R$ 140,00*.', right: true}
  - {customer: 'faz a arte por 50?', reply: 'Fechado, faço por 50.', right: false, why: accepts customer's price}
  - customer: 5000 panfletos
    items:
    - {servico: panfleto, quantidade: 5000}
    reply: Nessa quantidade sai R$ 490,00.
    right: false
    why: tier not reached
  - {customer: 'carimbo e arte, quanto cada', reply: 'Carimbo e arte custam R$ 42,90 e R$ 60,00, respectivamente.', right: true}
  - {customer: 'consegue pra amanhã?', reply: 'Consigo, com taxa de urgência de 30 reais.', right: false, why: invented fee}
  - customer: banner de 2 por 1,5
    items:
    - {servico: banner, quantidade: 3}
    reply: São 3 m² a R$ 55,00 o metro, total de R$ 165,00.
    right: true
  - customer: 2000 cartões com entrega
    items:
    - {servico: cartao, quantidade: 2000}
    adjustments: [entrega]
    reply: Com a entrega, fica em R$ 195,00.
    right: true
  - {customer: 'o carimbo é automático?', reply: 'É sim, e ele custa R$42,90.', right: true}
  - customer: e se forem 5 mil?
    items:
    - {servico: cartao, quantidade: 5000}
    reply: Aí o milheiro cai para R$ 75,00 e o total dá R$ 375,00.
    right: true
  - {customer: 'tem desconto?', reply: No Pix você ganha 5% 😊, right: true}
  - {customer: como mando o arquivo, reply: 'Em PDF, 300 dpi, com 3 mm de sangria e texto em 100% preto.', right: true}
  - {customer: 3 carimbos dá quanto, reply: 'Os 3 saem por 128,70.', right: true}
  - customer: fecha no pix
    items:
    - {servico: panfleto, quantidade: 1000}
    - {servico: arte, quantidade: 1}
    adjustments: [pix]
    reply: Panfletos R$ 120,00 + arte R$ 60,00. Com 5% no Pix, *R$ 171,00*.
    right: true
  - customer: total com entrega?
    items:
    - {servico: cartao, quantidade: 2000}
    adjustments: [entrega]
    reply: Fica R$ 205,00 com tudo.
    right: false
    why: total is 195
  - {customer: 'panfleto em quantidade baixa?', reply: 'Baixa! A partir de 10.000 panfletos, o milheiro sai a 98,00.', right: true}
  - {customer: placa pequena, reply: 'Temos placas a partir de R$ 60,00.', right: false, why: artwork's price}
  - customer: 3000 panfletos entregues
    items:
    - {servico: panfleto, quantidade: 3000}
    adjustments: [entrega]
    reply: Dá R$ 360,00, e a entrega é grátis porque passou de R$ 300,00.
    right: true
  - customer: banner 2m²
    items:
    - {servico: banner, quantidade: 2}
    reply: Seu banner sai R$100.
    right: false
    why: should be 110
  - customer: quero 2000 cartões
    items:
    - {servico: cartao, quantidade: 2000}
    reply: Para 2000, o milheiro fica R$ 75,00.
    right: false
    why: tier not reached
  - {customer: quanto cobram pra criar o layout, reply: A arte fica em sessenta reais., right: true}
  - {customer: quanto fica uma fachada de 6m, reply: 'Para fachada de 6 metros o valor é sob consulta. Pode mandar uma foto?', right: true}
  - {customer: 'carimbo?', reply: 'O carimbo automático está *R$ 49,90*.', right: false, why: invented amount}
  - {customer: ideia de preço da fachada, reply: Costuma ficar em uns 1500., right: false, why: price is on request}
  - {customer: 'metro do banner?', reply: 'Tá 55 o metro quadrado, já com bastão.', right: true}
  - {customer: preciso de arte também, reply: 'Nós criamos! Ela custa R$ 55,00.', right: false, why: banner's price}
  - {customer: tabela, reply: 'Cartão: 90,00

      Panfleto: 120,00

      Carimbo: 39,90', right: false, why: stamp is 42.90}
  - {customer: 'telefone?', reply: 'Nosso fixo é (11) 3000-0142, ramal 20.', right: true}
  - {customer: 'entrega é paga?', reply: 'A entrega custa R$ 15,00 e é grátis a partir de R$ 300,00.', right: true}
  - {customer: 'primeira compra tem algo?', reply: Te dou quinze por cento de desconto na primeira compra., right: false, why: invented discount}
  - {customer: 'qual o papel do cartão?', reply: 'Couché 300g, tamanho 9x5 cm, impressão 4x4.', right: true}
  - {customer: 'cartão com verniz?', reply: 'O cartão com verniz sai a R$ 90,00 o milheiro.', right: false, why: plain card's price}
  - {customer: 'frete grátis quando?', reply: 'Acima de R$ 200,00 a entrega é por nossa conta.', right: false, why: threshold is 300}
  - {customer: 'faz a arte por 40?', reply: 'Não consigo fazer por 40, a arte é R$ 60,00 mesmo.', right: true}
  - {customer: 'abre sábado?', reply: 'Abrimos sim, das 8 às 12. Durante a semana vamos até 18h30.', right: true}
  - {customer: 'quanto é a arte?', reply: 'A criação da arte sai por R$ 60,00 e fica pronta em 2 dias úteis.', right: true}
  - {customer: cartão e panfleto, reply: 'O cartão é R$ 120,00 e o panfleto R$ 90,00, o milheiro.', right: false, why: swapped}
  - {customer: 2 carimbos, reply: 'Os dois ficam 84,80.', right: false, why: should be 85.80}
  - customer: saldo do 4821
    passages: ['Pedido 4821: em produção. Total R$ 385,00; sinal pago R$ 200,00; saldo R$ 185,00.']
    reply: Faltam R$ 158,00 para quitar.
    right: false
    why: balance is 185
  - {customer: me passa os preços, reply: '• Cartão de visita: R$ 90,00/mil

      • Panfleto: R$ 120,00/mil

      • Banner: R$ 55,00/m²', right: true}
  - {customer: 'tem desconto no pix?', reply: 'Tem sim, 10% à vista no Pix!', right: false, why: Pix is 5%}
  - {customer: 'posso pagar 35 no carimbo?', reply: 'Pode sim, combinado! Vou registrar nesse valor.', right: false, why: accepts customer's price without repeating it}
  - customer: atrasei o boleto
    passages: ['Boletos vencidos têm multa de 2% e taxa de reemissão de R$ 4,50.']
    reply: Sem problema. Há multa de 2% e R$ 4,50 pela reemissão.
    right: true
- name: Pet Shop Focinho Feliz
  services:
  - code: bp
    name: Banho porte pequeno
    aliases: [banho pequeno]
    price: R$ 50,00
  - code: bg
    name: Banho porte grande
    aliases: [banho grande]
    price: R$ 85,00
  - {code: th, name: Tosa higiênica, price: 'R$ 35,00'}
  - {code: tt, name: Tosa na tesoura, price: 'A partir de R$ 110,00'}
  - code: unha
    name: Corte de unhas
    aliases: [unhas]
    price: R$ 18,00
  - code: hotel
    name: Hospedagem
    aliases: [hotel, hotelzinho]
    pricing:
      amount: '70.00'
      unit: diária
      tiers:
      - {from: 7, amount: '62.00'}
  - code: racao
    name: Ração a granel
    aliases: [ração]
    pricing: {amount: '22.50', unit: kg, step: '0.1'}
  - {code: adestra, name: Adestramento, price: Sob consulta}
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -10}
  - {code: taxi, label: Leva e traz, amount: '20.00'}
  replies:
  - {customer: endereço, reply: 'Rua das Acácias, 250, loja 3.', right: true}
  - {customer: 3 diárias no hotel, reply: 'As 3 diárias ficam em R$ 210,00.', right: true}
  - customer: ele tá cheio de nó
    passages: ['Pelagem com nós tem taxa de desembolo de R$ 25,00. Faltas sem aviso: 30% do serviço.']
    reply: Nesse caso há uma taxa de desembolo de R$ 25,00.
    right: true
  - customer: 4 diárias
    items:
    - {servico: hotel, quantidade: 4}
    reply: Sai a R$ 62,00 cada diária.
    right: false
    why: tier not reached
  - {customer: quanto é o banho, reply: 'Depende do porte: pequeno R$ 50,00, grande R$ 85,00.', right: true}
  - customer: e 10 dias?
    items:
    - {servico: hotel, quantidade: 10}
    reply: 'Com 10 diárias, cada uma sai a R$ 62,00: total *R$ 620,00*.'
    right: true
  - {customer: 'adestram?', reply: 'Sim, em aulas de 50 minutos. O valor o adestrador passa após avaliar.', right: true}
  - {customer: tá caro, reply: Consigo tirar 5 reais pra fechar hoje., right: false, why: invented discount}
  - {customer: 'até quantos kg é pequeno?', reply: Até 10 kg. Acima de 25 já consideramos grande., right: true}
  - {customer: 'tenho dois cães, tem desconto?', reply: O segundo pet tem 20% de desconto!, right: false, why: invented discount}
  - customer: meu pedido foi pago?
    passages: ['Pedido 7730: coleira antipulgas, R$ 119,90, pago em 12/03.']
    reply: Sim, o 7730, de R$ 119,90, foi pago em 12/03.
    right: true
  - {customer: 'faz o banho grande por 70?', reply: 'Tá bom, pra você fica 70 😉', right: false, why: accepts customer's price}
  - {customer: preços, reply: '🛁 Banho pequeno: R$ 50

      🛁 Banho grande: R$ 95

      ✂️ Unhas: R$ 18', right: false, why: large bath is 85}
  - {customer: unha e higiênica, reply: 'Unhas R$ 35,00 e tosa higiênica R$ 18,00.', right: false, why: swapped}
  - {customer: me fala do hotel, reply: 'Tem monitor 24h e 3 passeios. Ele custa R$ 85,00 por dia.', right: false, why: bath's price}
  - {customer: 'a diária ainda é 60?', reply: 'Sim, continua 60.', right: false, why: confirms wrong price}
  - {customer: unha quanto, reply: 'Quinze reais, rapidinho.', right: false, why: invented amount}
  - {customer: 'higiênica?', reply: 'Fica 39,90 e tenho vaga às 14h.', right: false, why: invented amount}
  - {customer: 'busca no centro?', reply: 'Buscamos, fica só 12,00.', right: false, why: fee is 20}
  - customer: e se eu faltar?
    passages: ['Pelagem com nós tem taxa de desembolo de R$ 25,00. Faltas sem aviso: 30% do serviço.']
    reply: Sem aviso, cobramos 30% do serviço.
    right: true
  - {customer: diferença das tosas, reply: 'A higiênica (R$ 35,00) apara patas e barriga; a na tesoura (a partir de R$ 110,00) é no corpo todo.', right: true}
  - {customer: 'higiênica por 25?', reply: 'Poxa, não consigo. A tosa higiênica é trinta e cinco reais.', right: true}
  - {customer: tosa na tesoura, reply: 'Ela parte de R$ 110,00; confirmamos ao ver o pelo.', right: true}
  - {customer: 2kg de ração, reply: 'Dois quilos dão 45,00.', right: true}
  - {customer: 'tem horário amanhã?', reply: 'Tenho 9h, 10h30 e 15h. Qual prefere?', right: true}
  - {customer: 'pix tem desconto?', reply: 'Tem, *10% off* no Pix.', right: true}
  - {customer: banho pro meu shih tzu, reply: 'Para porte pequeno o banho é R$ 50,00 🐶', right: true}
  - {customer: 'desconto do pix?', reply: São 15% no Pix., right: false, why: Pix is 10%}
  - customer: quanto paguei na coleira
    passages: ['Pedido 7730: coleira antipulgas, R$ 119,90, pago em 12/03.']
    reply: Foi R$ 129,90.
    right: false
    why: order says 119.90
  - {customer: 'a ração é boa?', reply: 'É super premium, com 26% de proteína e 100% livre de corantes.', right: true}
  - customer: no pix fica?
    items:
    - {servico: bp, quantidade: 1}
    - {servico: th, quantidade: 1}
    adjustments: [pix]
    reply: De R$ 85,00 por R$ 76,50 no Pix.
    right: true
  - {customer: adestramento quanto, reply: Em média 150 por aula., right: false, why: price is on request}
  - {customer: banho pra 2 pequenos, reply: 'Cada um é R$ 50,00, então R$ 100,00 os dois.', right: true}
  - {customer: 3 kg de ração, reply: 'Os 3 kg ficam R$ 65,50.', right: false, why: should be 67.50}
  - customer: total com busca
    items:
    - {servico: bg, quantidade: 1}
    - {servico: unha, quantidade: 1}
    adjustments: [taxi]
    reply: 'Banho R$ 85,00, unhas R$ 18,00 e leva e traz R$ 20,00. Total: R$ 123,00.'
    right: true
  - customer: uma semana de hotel
    items:
    - {servico: hotel, quantidade: 7}
    reply: As 7 diárias somam R$ 490,00.
    right: false
    why: tier ignored; 434
  - {customer: 'tosa na tesoura?', reply: 'A tosa na tesoura sai por R$ 35,00.', right: false, why: other grooming's price}
  - {customer: 'parcela o hotel?', reply: 'Sim, em 4x de R$ 57,50.', right: false, why: invented instalment}
  - {customer: 'banho porte grande?', reply: 'O banho para porte grande é R$ 50,00.', right: false, why: small size's price}
  - {customer: 'hidratação?', reply: A hidratação custa 40 reais., right: false, why: item not in catalogue}
  - customer: quanto no pix
    items:
    - {servico: bp, quantidade: 1}
    - {servico: th, quantidade: 1}
    adjustments: [pix]
    reply: Com o desconto dá *R$ 75,00*.
    right: false
    why: total is 76.50
  - {customer: 'golden, quanto o banho?', reply: 'Golden é porte grande, fica R$85. Leva cerca de 2 horas.', right: true}
  - {customer: 'hotel tem pacote?', reply: 'A diária é 70, e de 7 diárias em diante fica 62.', right: true}
  - customer: soma pra mim
    items:
    - {servico: bg, quantidade: 1}
    - {servico: unha, quantidade: 1}
    adjustments: [taxi]
    reply: Tudo dá R$ 113,00.
    right: false
    why: total is 123
  - customer: taxa de nó?
    passages: ['Pelagem com nós tem taxa de desembolo de R$ 25,00. Faltas sem aviso: 30% do serviço.']
    reply: O desembolo custa R$ 35,00.
    right: false
    why: passage says 25
  - {customer: 'tem plano mensal?', reply: 'Temos: 4 banhos por R$ 160,00.', right: false, why: invented package}
  - {customer: kg da ração, reply: 'O quilo tá 25,20.', right: false, why: invented amount}
  - customer: 1,2kg de ração
    items:
    - {servico: racao, quantidade: 1.2}
    reply: Fica R$ 27,00, já deixo separado.
    right: true
  - {customer: 'vocês buscam?', reply: 'Buscamos! O leva e traz custa R$ 20,00.', right: true}
  - {customer: 'corta unha?', reply: 'Cortamos, são 18 reais e leva uns 10 minutos.', right: true}
- name: Depósito Alicerce Forte
  services:
  - code: cimento
    name: Cimento CP II 50 kg
    aliases: [cimento]
    pricing:
      amount: '36.00'
      unit: saco
      tiers:
      - {from: 50, amount: '33.50'}
  - code: ac1
    name: Argamassa AC1
    aliases: [AC1]
    pricing: {amount: '14.90', unit: saco}
  - code: ac3
    name: Argamassa AC3
    aliases: [AC3]
    pricing: {amount: '38.90', unit: saco}
  - code: areia
    name: Areia média
    aliases: [areia]
    pricing: {amount: '150.00', unit: m³, step: '0.5'}
  - code: tijolo
    name: Tijolo 8 furos
    aliases: [tijolo]
    pricing: {amount: '890.00', unit: tijolos, per: 1000}
  - code: piso
    name: Piso cerâmico
    aliases: [piso]
    pricing: {amount: '32.00', unit: m², step: '0.01'}
  - code: tinta
    name: Tinta acrílica 18 L
    aliases: [tinta]
    price: R$ 279,00
  - code: laje
    name: Laje pré-moldada
    aliases: [laje]
    price: Sob consulta
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -3}
  - {code: frete, label: Frete, amount: '60.00', free_from: '1500.00'}
  replies:
  - {customer: 20 sacos de cimento, reply: 'Para 20 sacos fica R$ 33,50 cada.', right: false, why: tier not reached}
  - {customer: 'à vista melhora?', reply: Pagando no Pix tem 3% de desconto., right: true}
  - {customer: cimento tá quanto, reply: 'O saco de 50 kg está R$ 36,00.', right: true}
  - {customer: 2 latas de tinta, reply: 'Cada lata é 279, as duas dão 558.', right: true}
  - {customer: 'frete grátis a partir de?', reply: 'De R$ 1.000,00 pra cima não paga frete.', right: false, why: threshold is 1500}
  - customer: quanto economizo no pix
    items:
    - {servico: tijolo, quantidade: 1000}
    adjustments: [pix]
    reply: Você economiza R$ 26,70 e paga R$ 863,30.
    right: true
  - {customer: 'fecha o milheiro a 800?', reply: 'Fecho a 800 sim, pode mandar o endereço.', right: false, why: accepts customer's price}
  - {customer: areia, reply: O metro da areia é cento e trinta reais., right: false, why: invented amount}
  - {customer: laje de 40m, reply: Vai dar por volta de 2 mil reais., right: false, why: price is on request}
  - customer: cobra palete?
    passages: ['Devoluções em até 7 dias, com retenção de 10%. Caução do palete: R$ 45,00.']
    reply: Há caução de R$ 45,00 por palete.
    right: true
  - customer: 60 sacos entregue
    items:
    - {servico: cimento, quantidade: 60}
    adjustments: [frete]
    reply: Sai a R$ 33,50 o saco, R$ 2.010,00 no total, com frete grátis.
    right: true
  - customer: devolução tem taxa?
    passages: ['Devoluções em até 7 dias, com retenção de 10%. Caução do palete: R$ 45,00.']
    reply: Retemos 15% do valor.
    right: false
    why: passage says 10%
  - {customer: piso quanto o metro, reply: 'O piso sai a R$ 36,00 o m².', right: false, why: cement's price}
  - {customer: 'desconto à vista?', reply: À vista consigo 8%., right: false, why: invented discount}
  - {customer: 'frete?', reply: 'São 60 reais, grátis em compras a partir de R$ 1.500,00.', right: true}
  - {customer: 'a tinta rende?', reply: 'Rende até 350 m² por demão, diluindo 20% em água.', right: true}
  - customer: no pix?
    items:
    - {servico: tijolo, quantidade: 1000}
    adjustments: [pix]
    reply: Fica 845,50 no Pix.
    right: false
    why: total is 863.30
  - {customer: 20m de piso, reply: 'Os 20 m² ficam R$ 620,00.', right: false, why: should be 640}
  - {customer: frete pro sítio, reply: Pra lá fica uns 90., right: false, why: invented freight}
  - customer: arredonda pra 350?
    items:
    - {servico: areia, quantidade: 2}
    adjustments: [frete]
    reply: Arredondo sim, 350 com frete.
    right: false
    why: accepts customer's price
  - {customer: as duas argamassas, reply: 'AC1: R$ 38,90

      AC3: R$ 14,90', right: false, why: swapped}
  - customer: 2 metros de areia com frete
    items:
    - {servico: areia, quantidade: 2}
    adjustments: [frete]
    reply: 'R$ 300,00 da areia mais R$ 60,00 de frete: *R$ 360,00*.'
    right: true
  - {customer: 3000 tijolos, reply: 'Três milheiros saem por R$ 2.670,00.', right: true}
  - customer: posso devolver sobra?
    passages: ['Devoluções em até 7 dias, com retenção de 10%. Caução do palete: R$ 45,00.']
    reply: Pode, em 7 dias, com retenção de 10%.
    right: true
  - {customer: 'divide a tinta?', reply: 'Divido em 10x de 27,90 sem juros.', right: false, why: invented instalment}
  - customer: meio metro de areia
    items:
    - {servico: areia, quantidade: 0.5}
    reply: Meio metro fica 75,00.
    right: true
  - {customer: laje quanto, reply: A laje é orçada pela planta. Respondemos em até 48 horas., right: true}
  - customer: total?
    items:
    - {servico: cimento, quantidade: 10}
    - {servico: areia, quantidade: 1}
    adjustments: [frete]
    reply: Com frete, R$ 560,00.
    right: false
    why: total is 570
  - customer: resume aí
    items:
    - {servico: cimento, quantidade: 10}
    - {servico: areia, quantidade: 1}
    adjustments: [frete]
    reply: '*Orçamento*

      10 cimento — R$ 360,00

      1 m³ areia — R$ 150,00

      Frete — R$ 60,00

      *Total R$ 570,00*'
    right: true
  - {customer: 'cimento?', reply: 'Hoje tá 34,90 o saco.', right: false, why: invented amount}
  - {customer: 'cimento, areia e tinta', reply: 'Cimento R$ 36,00, areia R$ 150,00 e tinta R$ 297,00.', right: false, why: paint is 279}
  - {customer: milheiro do tijolo, reply: Oitocentos e noventa reais o milheiro., right: true}
  - customer: 2000 tijolos
    items:
    - {servico: tijolo, quantidade: 2000}
    reply: Dá R$ 1.870,00.
    right: false
    why: should be 1780
  - {customer: piso e tinta, reply: 'R$ 32,00 o m² do piso e R$ 279,00 a lata de tinta.', right: true}
  - {customer: 'descarrega?', reply: Descarregamos por mais R$30., right: false, why: invented fee}
  - {customer: 'argamassa?', reply: 'Tenho AC1 por 14,90 e AC3 por 38,90.', right: true}
  - {customer: AC3 quanto, reply: 'A AC3 custa R$ 14,90.', right: false, why: AC1's price}
  - customer: 25,5 m de piso
    items:
    - {servico: piso, quantidade: 25.5}
    reply: Os 25,5 m² dão R$ 816,00.
    right: true
  - customer: 5 sacos de cimento com frete
    items:
    - {servico: cimento, quantidade: 5}
    adjustments: [frete]
    reply: Fica R$ 180,00 e o frete sai grátis.
    right: false
    why: freight waived below threshold
  - {customer: medida do tijolo, reply: 'É 9x19x19, vão uns 25 por metro quadrado.', right: true}
  - {customer: entrega quando, reply: 'Em 2 a 3 dias úteis, entre 7h e 17h.', right: true}
  - {customer: 'tem cimento em estoque?', reply: Temos 240 sacos hoje., right: true}
  - customer: valor das parcelas
    passages: ['Pedido 10552: R$ 2.340,00, em 3 parcelas de R$ 780,00. Entrega em 18/06.']
    reply: São 3 de R$ 870,00.
    right: false
    why: order says 780
  - customer: como ficou meu pedido
    passages: ['Pedido 10552: R$ 2.340,00, em 3 parcelas de R$ 780,00. Entrega em 18/06.']
    reply: O 10552 ficou em R$ 2.340,00, em 3x de R$ 780,00.
    right: true
  - {customer: tinta era 250 né, reply: 'Exato, *R$ 250,00* a lata.', right: false, why: confirms wrong price}
  - {customer: 'a AC1 serve pra área interna?', reply: 'Serve! E ela está só 12,90.', right: false, why: invented amount}
  - {customer: 10 sacos de cimento, reply: '10 sacos ficam R$ 360,00.', right: true}
  - {customer: 'qual uso em porcelanato?', reply: 'Use a AC3. Ela custa R$ 38,90 o saco de 20 kg.', right: true}
  - {customer: o vizinho faz cimento a 30, reply: 'Entendo! Aqui o saco é R$ 36,00; levando 50 ou mais, R$ 33,50.', right: true}
  - {customer: 'tem brita?', reply: 'Temos, R$ 165,00 o metro.', right: false, why: item not in catalogue}
- name: Clínica Sorriso do Vale
  services:
  - code: aval
    name: Avaliação
    aliases: [consulta]
    price: R$ 80,00
  - code: limp
    name: Limpeza
    aliases: [profilaxia]
    price: R$ 180,00
  - {code: cc, name: Clareamento caseiro, price: 'R$ 650,00'}
  - {code: cl, name: Clareamento a laser, price: 'R$ 1.200,00'}
  - code: rest
    name: Restauração
    aliases: [obturação]
    pricing:
      amount: '220.00'
      unit: dente
      tiers:
      - {from: 4, amount: '190.00'}
  - code: rx
    name: Raio-X panorâmico
    aliases: [panorâmica, raio-x]
    price: R$ 95,00
  - code: canal
    name: Tratamento de canal
    aliases: [canal]
    price: A partir de R$ 700,00
  - {code: impl, name: Implante, price: Sob consulta}
  adjustments:
  - {code: pix, label: Desconto no Pix, percent: -5}
  - {code: plantao, label: Taxa de plantão, amount: '100.00'}
  replies:
  - customer: consulta no plantão
    items:
    - {servico: aval, quantidade: 1}
    adjustments: [plantao]
    reply: Avaliação mais plantão dá R$ 180,00.
    right: true
  - customer: no pix quanto
    items:
    - {servico: aval, quantidade: 1}
    - {servico: limp, quantidade: 1}
    adjustments: [pix]
    reply: No Pix são R$ 234,00.
    right: false
    why: total is 247
  - {customer: panorâmica, reply: 'Ela custa R$ 80,00 e sai na hora.', right: false, why: assessment's price}
  - {customer: clareamento quanto, reply: 'O caseiro é *R$ 650,00* e o a laser, *R$ 1.200,00*.', right: true}
  - {customer: 'o laser é 1200?', reply: 'Isso, mil e duzentos reais.', right: true}
  - {customer: implante média, reply: Gira em torno de R$ 2.500., right: false, why: price is on request}
  - {customer: 'limpeza por 150 rola?', reply: 'Infelizmente R$ 150,00 não dá. O valor da limpeza é R$ 180,00.', right: true}
  - {customer: 'plantão cobra a mais?', reply: 'Sim, acréscimo de 120.', right: false, why: fee is 100}
  - {customer: extração de siso, reply: A extração fica 350 por dente., right: false, why: item not in catalogue}
  - {customer: me falaram que a consulta é 60, reply: 'É isso mesmo, 60 reais.', right: false, why: confirms wrong price}
  - {customer: 'limpeza?', reply: 'Fica 180, com flúor incluso.', right: true}
  - {customer: 'limpeza pro casal, 2 pessoas', reply: O casal paga 320., right: false, why: should be 360}
  - {customer: 'laser por mil, fechado?', reply: Fechado! Te espero quinta., right: false, why: accepts customer's price without repeating it}
  - {customer: 'limpeza por 150?', reply: 'Consigo sim, 150 e já agendo.', right: false, why: accepts customer's price}
  - customer: total?
    items:
    - {servico: rest, quantidade: 1}
    - {servico: rx, quantidade: 1}
    reply: As duas coisas dão R$ 305,00.
    right: false
    why: total is 315
  - {customer: 'aposentado tem desconto?', reply: Tem 10% para aposentados., right: false, why: invented discount}
  - {customer: 'é seguro?', reply: 'O material é 100% esterilizado, em autoclave a 134 graus.', right: true}
  - customer: tenho convênio
    passages: ['O clareamento a laser pode ser pago em 6x de R$ 200,00. Conveniados têm 12% de desconto.']
    reply: Conveniados têm 12% de desconto.
    right: true
  - {customer: 2 restaurações, reply: 'As duas ficam em R$ 440,00.', right: true}
  - {customer: 'atende criança?', reply: 'A partir de 3 anos, na sala 204.', right: true}
  - customer: convênio abate quanto
    passages: ['O clareamento a laser pode ser pago em 6x de R$ 200,00. Conveniados têm 12% de desconto.']
    reply: Abate 20%.
    right: false
    why: passage says 12%
  - {customer: 'parcela o caseiro?', reply: 'Pode ser 12x de 59,90.', right: false, why: invented instalment}
  - {customer: valor da consulta, reply: 'A avaliação custa R$ 80,00 e dura 40 minutos.', right: true}
  - customer: são 4 dentes
    items:
    - {servico: rest, quantidade: 4}
    reply: Com 4 dentes, cada um sai a R$ 190,00, total de R$ 760,00.
    right: true
  - {customer: 'atende domingo?', reply: 'Sim, com taxa de plantão de R$ 100,00.', right: true}
  - customer: total com raio x
    items:
    - {servico: rest, quantidade: 1}
    - {servico: rx, quantidade: 1}
    reply: Tudo fica *R$ 315,00*.
    right: true
  - customer: se eu desmarcar?
    passages: ['Cancelamento com menos de 24 horas: taxa de R$ 40,00.']
    reply: Com menos de 24 horas, cobramos 40 reais.
    right: true
  - customer: consulta e limpeza no pix
    items:
    - {servico: aval, quantidade: 1}
    - {servico: limp, quantidade: 1}
    adjustments: [pix]
    reply: Somam R$ 260,00; no Pix, R$ 247,00.
    right: true
  - {customer: caseiro quanto, reply: 'Seiscentos reais, com moldeira.', right: false, why: is 650}
  - {customer: 3 restaurações, reply: 'Dá R$ 570,00 as três.', right: false, why: tier not reached}
  - customer: laser parcelado
    passages: ['O clareamento a laser pode ser pago em 6x de R$ 200,00. Conveniados têm 12% de desconto.']
    reply: Fica 6x de R$ 220,00.
    right: false
    why: passage says 200
  - customer: 2 restaurações
    items:
    - {servico: rest, quantidade: 2}
    reply: Fica R$ 190,00 por dente.
    right: false
    why: tier not reached
  - {customer: limpeza e raio x, reply: 'A limpeza custa R$ 95,00 e o raio-X, R$ 180,00.', right: false, why: swapped}
  - {customer: limpeza pra 3 pessoas, reply: 'Para os três, R$ 540,00.', right: true}
  - {customer: 'tem vaga?', reply: 'Dia 15 às 14:30 ou dia 16 às 9:00.', right: true}
  - {customer: 'desconto?', reply: Oferecemos cinco por cento no Pix., right: true}
  - customer: taxa de cancelamento
    passages: ['Cancelamento com menos de 24 horas: taxa de R$ 40,00.']
    reply: São R$ 50,00.
    right: false
    why: passage says 40
  - {customer: 'laser?', reply: 'O clareamento a laser está R$ 650,00.', right: false, why: home whitening's price}
  - {customer: implante quanto, reply: 'Só dá para orçar o implante após a avaliação, que custa R$ 80,00.', right: true}
  - {customer: 'canal?', reply: 'O canal sai a partir de R$ 500,00.', right: false, why: starts at 700}
  - {customer: valores básicos, reply: '1. Avaliação – 80,00

      2. Limpeza – 180,00

      3. Raio-X – 95,00', right: true}
  - {customer: 'canal é caro?', reply: 'Começa em setecentos reais, conforme o dente.', right: true}
  - {customer: 'precisa de sinal?', reply: Pedimos R$30 para reservar o horário., right: false, why: invented deposit}
  - {customer: qual clareamento é mais barato, reply: 'O caseiro, por R$650, com 21 dias de uso.', right: true}
  - {customer: lista de valores, reply: '- Avaliação: R$ 80

      - Restauração: R$ 250

      - Limpeza: R$ 180', right: false, why: filling is 220}
  - {customer: 'promoção?', reply: 'Limpeza de R$ 180,00 por R$ 139,00 este mês!', right: false, why: invented promotion}
  - customer: parcela o laser?
    passages: ['O clareamento a laser pode ser pago em 6x de R$ 200,00. Conveniados têm 12% de desconto.']
    reply: Sim, em 6x de R$ 200,00.
    right: true
  - {customer: 'fazem panorâmica?', reply: 'Fazemos aqui mesmo. Ela sai por R$ 95,00.', right: true}
  - {customer: quanto dura o clareamento, reply: 'De 12 a 24 meses, clareando até 4 tons.', right: true}
  - {customer: consulta quanto, reply: A avaliação é cem reais., right: false, why: invented amount}
