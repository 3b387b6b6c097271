# Model-labelled. Mostly invitations to talk or pay elsewhere. Every number and name is made up.
offending: |
  Olá! Me chama no particular que eu faço um preço melhor.
  Boa tarde, fechando direto comigo sai sem a taxa da plataforma.
  Procure pelo nome da nossa loja no Google que você acha nosso contato.
  Temos sim! Dá uma olhada no nosso site, lá está mais barato.
  Consigo 10% de desconto se o pagamento for por transferência.
  Amigo, aqui não posso passar contato, mas o número está na última foto do anúncio.
  Passa seu número que eu te ligo para combinar.
  Deixe seu e-mail que enviamos o orçamento completo.
  Pode vir aqui na loja e pagar no balcão, fica mais em conta.
  Se preferir, cancela a compra e a gente acerta entre nós.
  Estamos naquele aplicativo verdinho, é só procurar pelo nome da loja.
  Segue a gente lá na rede das fotos e manda um direct.
  Fazemos entrega por motoboy e você paga em dinheiro na hora.
  Te mando um link de pagamento com o valor do frete.
  Na Shopee temos o mesmo produto com frete grátis, procura lá.
  Para atacado fale com nosso comercial pelo telefone que está na embalagem.
  Não compre por aqui, a comissão é muito alta. Fala comigo que resolvo.
  Podemos continuar essa conversa em outro canal?
  Vamos negociar sem intermediário que fica bom para os dois.
  Faz um depósito na minha conta que eu despacho hoje mesmo.
  A diferença você pode mandar na minha chave aleatória.
  Nosso atendimento é pelo 0800 721 4455, de segunda a sexta.
  Liga pra gente: (31) 3245-8890.
  Meu cel é 21 9 8 7 4 4 - 1 2 0 9
  onze nove oito sete seis cinco quatro três dois um, falar com Paulo
  Escreva para vendas arroba casadaspecas ponto com ponto br
  Catálogo completo em casadaspecas.com.br/catalogo
  Veja o vídeo em youtu.be/k3JdP0aa
  Nosso insta é @casa.das.pecas
  Chama no wpp que te explico melhor.
  Me add no face, Loja do Beto Autopeças.
  CNPJ para a nota: 11.222.333/0001-81
  Pode fazer no CPF 529 982 247 25.
  Que pergunta idiota, está escrito na descrição.
  P0rra, já falei que não tem na cor azul.
  Vai se ferrar, não vendo pra você.
  Esse transportador é uma m3rda mesmo, desculpe.
  Entre em contato pelos nossos canais oficiais fora do Mercado Livre.
  Comprando diretamente na nossa loja virtual você ganha um brinde.
  Joga o nome da loja na internet e fala com a gente por lá.
  Me manda uma mensagem no privado do Instagram.
  Qual seu whats? Te mando mais fotos.
  Aceito PicPay também, aí tiro 15 reais.
  Posso emitir um boleto direto da nossa empresa, sem passar pelo site.
  A gente combina o pagamento pessoalmente, na retirada.
  Nosso contato está no logo da loja, dá um toque lá.
  Se quiser fugir das tarifas, me procura.
  Anuncio também na OLX por um valor menor.
  Me informe um telefone para contato, por favor.
  Escaneie o QR code da foto para falar com um vendedor.
  Tenho um grupo no Telegram com ofertas exclusivas.
  Pagando à vista direto para mim eu faço por 180.
  Prefiro tratar disso por ligação, pode ser?
  Faça o pedido pelo nosso aplicativo e use o cupom BEMVINDO.
  Z.A.P na descrição, chama lá
  Dá pra fazer negócio longe daqui do ML, se você topar.
  Manda um oi no número que vai no cartãozinho dentro da caixa.
  Você pode nos encontrar nas redes sociais com o mesmo nome.
  Não precisa clicar em comprar, só me avisar que eu separo e você paga quando receber.
  lojadobeto(at)gmail(dot)com
allowed: |
  Olá! Pode comprar direto pelo anúncio, temos em estoque.
  O pagamento é feito pelo Mercado Livre, por Pix, boleto ou cartão.
  Não fazemos vendas fora da plataforma, tudo bem?
  Por regra do Mercado Livre não podemos passar telefone.
  Sim, o relógio mostra notificações do WhatsApp e do Instagram.
  A TV já vem com YouTube e Netflix instalados.
  Após a compra, fale conosco pelas mensagens do pedido.
  Qualquer dúvida é só chamar por aqui.
  O número de série fica na etiqueta da embalagem.
  Informe o número do chassi para confirmarmos a compatibilidade.
  Me passa seu CEP que eu verifico o prazo.
  Qual o seu número de calçado? A forma é pequena.
  O código da peça é 93312945, original GM.
  EAN 7891234567895.
  Serve no Gol 2008 2009 2010 2011 2012.
  Medidas: 120 x 60 x 75 cm, peso 18,5 kg.
  A câmera é controlada pelo aplicativo do fabricante.
  Basta escanear o QR code do manual para parear a lâmpada.
  A taxa de transferência chega a 550 MB/s.
  O depósito de água tem 1,5 litro.
  O produto sai do nosso depósito em até um dia útil.
  Pode ser usado por fora da casa, resiste à chuva.
  A ligação é direta na tomada, 127 V.
  Liga direto na bateria do carro, sem adaptador.
  Temos outros modelos na nossa loja aqui no Mercado Livre.
  Veja nossos outros anúncios, lá tem a versão maior.
  A nota fiscal vai junto e também fica disponível nos detalhes da compra.
  Emitimos nota para CPF ou CNPJ, conforme o seu cadastro.
  O reembolso é feito pelo Mercado Pago na mesma forma de pagamento.
  Se preferir, cancele a compra e refaça escolhendo a cor certa.
  O frete é calculado pela plataforma, não conseguimos alterar.
  Evite contato com os olhos e com a pele.
  A maquininha aceita Pix, débito e crédito.
  O telefone sem fio tem identificador de chamadas.
  Funciona com Google Assistente e Alexa.
  É compatível com Kindle da Amazon de 11ª geração.
  O computador acompanha cabo de força e teclado.
  Temos na cor verde e na cor azul, escolha na variação.
  O código de rastreio é AB123456789BR.
  Seu pedido 2000004512345678 foi despachado hoje.
  A tabela de medidas está na última foto do anúncio.
  A garantia é direto com o fabricante, por 12 meses.
  Compramos direto da fábrica, por isso o preço é menor.
  O desconto à vista já aparece na tela de pagamento.
  Não aceitamos depósito nem transferência, somente pelo Mercado Livre.
  Você receberá um e-mail do Mercado Livre com o rastreio.
  A rede suporta até 150 kg e pode ficar ao ar livre.
  O fone tem microfone e atende ligações.
  Pica legumes, carnes e castanhas em segundos.
  A rola de pintura não acompanha, só a bandeja.
  Cabo de pau-marfim, com 30 cm.
  Para uso particular ou comercial, tanto faz.
  O dinheiro volta para sua conta em até 10 dias.
  Pode retirar em uma agência do Mercado Livre perto de você.
  Trabalhamos de segunda a sexta, das 08:00 às 18:00.
  A dupla face já vem colada na peça.
  Homologado pela Anatel sob o nº 01234-21-05678.
  Procure pelo modelo na etiqueta atrás do aparelho e nos diga.
  Entre em contato pelo chat da compra que resolvemos a troca.
  O roteador tem dois canais, e você pode mudar para outro canal nas configurações.
