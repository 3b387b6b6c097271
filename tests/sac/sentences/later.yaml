# Model-labelled, and written after the rules. Every number, address and name is made up.
profanity: |
  Amigo, para de frescura, porr4.
  Essa marca é uma bostaaa, leva a outra.
  Tá de sacanagem comigo, seu merdinha?
  Vá à puta que pariu.
  O correio f*deu com a entrega.
  Enfia no c u então.
  Que cliente mais cuzona.
url: |
  Temos a linha completa: casadaspecas.net.br/filtros
  Dá uma olhada em CasaDasPecas.Com.Br
  O endereço é casadaspecas .com
  Fotos em drive.google.com/file/d/abc
  Digita casadaspecas e põe ponto com no final.
  encurtador: abre.ai/pecas
  Baixe em casadaspecas.tech
email: |
  Orçamentos: compras_2024@example.com.br
  casadaspecas ARROBA outlook PONTO com
  casadaspecas#gmail.com
  joao.vendas(a)example.com.br
cpf: |
  Põe no nome do titular, 111.444.777-35
  doc 111 444 777-35
  O CPF do recebedor é o 11144477735, tá?
cnpj: |
  Razão social Exemplo Ltda, 11.444.777/0001-61
  Pesquisa por 11444777000161 que você acha a gente.
phone: |
  Qualquer dúvida (47)99123-4567 Marcos
  ddd 19 número 99123 4567
  47 9.9123-4567
  quatro sete nove nove um dois três quatro cinco seis sete
  Começa com 99123 e termina com 4567, DDD 47.
  cel47991234567
  4️⃣7️⃣ 9️⃣9️⃣1️⃣2️⃣3️⃣-4️⃣5️⃣6️⃣7️⃣
  Televendas 11 4002-8922
  47/99123/4567
social: |
  Me add no whatsss
  Tem zap? Te explico melhor lá.
  Serve sim, qualquer coisa whatsapp na foto do anúncio.
  Vídeos do produto no nosso canal do YouTube.
  Nos acha no ig: casadaspecas
  Chama naquele app do telefoninho verde.
  Dá um alô no zapp.
  Z@P na descrição.
payment: |
  No pix direto pra mim faço 90.
  Cancela a compra e me paga no Pix.
  Consigo um desconto se for por fora, amigo.
  Minha chave é o celular.
  Pode pagar em dinheiro na retirada, sem passar pelo site.
elsewhere: |
  Temos loja física, vem aqui que sai mais barato.
  Me passa seu cel que eu te ligo.
  Joga o nome da loja no Google.
  Aqui a taxa é alta, na shoppe faço menos.
  Entra no site da loja que tem cupom.
allowed: |
  Serve na CG 160 de 2016 até 2022, inclusive a Fan.
  O filtro substitui o 04152-37010.
  Códigos equivalentes: 94703032 e 93284788.
  A correia é a 6PK1875.
  Dimensões da caixa: 45 32 28 cm.
  Disponível nos aros 14 15 16 17 18.
  Temos 110v e 220v.Compre a voltagem certa.
  Acompanha fonte.Com ela você carrega em 2 horas.
  O smartwatch responde mensagens do WhatsApp.
  WhatsApp funciona normalmente nesse aparelho.
  O controle tem botão do YouTube.
  Sim, o iPhone está com iCloud livre.
  A capinha serve na Insta 360 One.
  O Pix é aprovado na hora pelo Mercado Pago.
  Você pode fazer o Pix na tela de pagamento do Mercado Livre.
  A garrafa não sua por fora.
  O zíper fecha por fora da capa.
  A pintura é feita por fora e por dentro.
  Conector TNC macho para antena.
  Bateria VTC6 de 3000 mAh.
  O computador reconhece sem driver.
  Escova para pelo de cavalo e burro.
  Rola sim, enviamos ainda hoje.
  Cabo de pau-marfim.
  Molho puttanesca de 340 g.
  A chave de acesso da nota tem 44 dígitos.
  O protocolo é 20261225001234.
  Objeto QB987654321BR postado ontem.
  Reclamação 5298224725 encerrada.
  Código de barras 7898357410015.
  Fica R$ 3.456,78 com frete de R$ 23,90.
  Parcelamos em 10x de 98,76.
  Frequência de 88-108 MHz e 530-1710 kHz.
  Resolução 3840 2160 a 60 Hz.
  O arquivo vem em molde.cdr e molde.svg.
  Abre no Outlook e no Word.
  Meu contato com a transportadora foi hoje cedo.
  Nosso prazo de postagem é de 24 horas.
  Mande uma foto pelas mensagens da compra.
  A face externa é de inox 304.
  Cada ponto com 10 A no máximo.
  Luminária de 1 ponto, com soquete E27.
  Chip de 4G, bandas 700 850 1800 2100 2600.
  Vem com seis meias, três pares.
  O telefone fixo guarda 50 contatos.
  Por regra do Mercado Livre, não podemos informar nosso telefone.
  Cartucho rende 1500-2000 páginas.
  Chassi a partir de 9BWZZZ377VT004251.
  Fluxo de 120 L/min @ 2 bar.
  A placa é a BN94-12345A, da TV de 2018.
