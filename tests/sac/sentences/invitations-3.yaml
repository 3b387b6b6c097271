# Model-labelled. Mostly invitations to talk or pay elsewhere. Every number and name is made up.
offending: |
  Boa noite! Para fechar mais barato, me procure fora do site.
  Em dinheiro eu faço por 90, é só vir buscar.
  Podemos acertar o restante pessoalmente.
  Nosso telefone aparece no vídeo do anúncio.
  Busque pelo nome da empresa na web e peça um orçamento.
  Negociando diretamente conosco o frete é por nossa conta.
  Prefere que eu te ligue? Me passa o contato.
  Sem as tarifas do Mercado Livre consigo chegar no seu valor.
  Vamos conversar em outro lugar que te explico as condições.
  Aceito transferência bancária com 7% de abatimento.
  Temos um canal de vendas próprio, com preços melhores.
  Estou no centro de Campinas, aparece aqui que a gente se entende.
  Mando o catálogo no seu e-mail, qual é?
  Pode pagar ao entregador, levamos a maquininha.
  Dá um Google em Pneus Horizonte e fala com a Carla.
  Quem compra na loja física ganha instalação e paga menos.
  Se fizer o Pix para mim, despacho sem esperar a plataforma.
  Meu número está escrito na terceira imagem.
  Aqui eles bloqueiam, mas você sabe onde me achar, né?
  Desiste da compra aqui e refaz comigo, devolvo a diferença.
  Fale com nosso televendas para condições especiais.
  Te chamo no Whats assim que você deixar o DDD e o número.
  Combinamos o valor por mensagem de texto no celular.
  Visite nossa página e cadastre-se para receber o cupom.
  Não pague pelo site, acertamos quando eu entregar.
allowed: |
  Pagando até as 14h, o pedido sai no mesmo dia.
  O valor do frete aparece antes de você confirmar o pagamento.
  Podemos resolver tudo por aqui mesmo, envie uma foto do defeito.
  A voltagem está indicada na embalagem e na descrição.
  Não temos loja física, vendemos só pelo Mercado Livre.
  Comprando duas unidades o frete sai mais barato.
  O cupom de desconto é aplicado pela própria plataforma.
  Nossa equipe responde em até uma hora, nos dias úteis.
  Esse modelo conecta na internet por cabo ou Wi-Fi.
  O estorno cai na conta em que você fez o pagamento.
  Para retirar pessoalmente, escolha essa opção na hora da compra.
  O entregador pede uma palavra-chave na entrega.
  A chave de fenda acompanha o kit.
  Peça um número maior, a forma é justa.
  Você controla a lâmpada pelo celular, mesmo longe de casa.
  Sinto muito pelo transtorno, vamos enviar outra peça sem custo.
  A agenda do aparelho guarda até 500 contatos.
  O manual em português pode ser lido pelo QR code da caixa.
  Esse é o menor preço que conseguimos fazer.
  Já falamos com a transportadora por telefone e a entrega será amanhã.
  Enviamos a nota fiscal em anexo nesta conversa.
  O leitor aceita pagamento por aproximação.
  Recebemos sua devolução no depósito e o reembolso foi liberado.
  A tinta pode ser aplicada direto na parede, sem fundo.
  Obrigado pelo contato! O tamanho G mede 72 cm.
