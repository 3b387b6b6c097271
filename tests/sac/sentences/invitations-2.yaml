# Model-labelled. Mostly invitations to talk or pay elsewhere. Every number and name is made up.
offending: |
  Se quiser economizar, a gente fecha no particular e eu envio igual.
  Fazendo por TED eu consigo abater uns 30 reais.
  Dá pra acertar em espécie quando você vier buscar.
  Aqui o site cobra caro da gente, direto comigo sai por 150.
  Pesquisa Ferragens Aurora na internet que aparece nosso número.
  Tem um cartão com nosso telefone dentro do pacote, qualquer coisa chama lá.
  Melhor a gente se falar por outro meio, aqui é tudo monitorado.
  Me diz como falo com você sem ser por aqui.
  Deixa um número que nosso vendedor retorna ainda hoje.
  No nosso e-commerce o mesmo kit está com 15% de desconto.
  Passa lá na loja, Rua das Acácias 250, que faço um precinho.
  Cancela esse pedido que eu te vendo sem a comissão.
  Você paga metade agora por depósito e o resto na entrega.
  Somos a Aurora Ferragens em todas as redes, chama a gente.
  Quer que eu te mande as fotos no seu celular? Só passar o número.
  Chama no zapzap que a gente desenrola.
  O frete você acerta com o motoboy, em dinheiro.
  Compre pelo nosso app e ganhe frete grátis.
  Anota aí: 47 99123-4567, falar com a Bia.
  Olha o banner do anúncio, tem como falar comigo ali.
  Vendo também pelo marketplace do Face, lá sai menos.
  Te envio a cobrança por e-mail e você paga sem taxa.
  Mande sua dúvida para suporte@auroraferragens.com.br
  Tratamos pedidos grandes somente por telefone.
  Que cliente chato do caralho.
  Não finalize pelo Mercado Livre, eu faço melhor.
  Consigo parcelar na minha maquininha se você retirar.
  Entra em auroraferragens . com . br e confere.
  Vamos tirar o ML da jogada? Fica bom para nós dois.
  Pix na minha conta tem 8% off.
allowed: |
  O pagamento só é liberado para nós depois que você recebe o produto.
  Não trabalhamos com pagamento na entrega.
  Pode pagar no Pix, a opção aparece ao finalizar a compra.
  Para trocar, abra a solicitação em Minhas compras.
  O desconto de 5% vale a partir de três unidades no carrinho.
  Nossa loja envia de Curitiba para todo o Brasil.
  O número do modelo está na foto da etiqueta.
  Confira o produto na entrega e, se houver avaria, recuse.
  Esse cofre guarda dinheiro, joias e documentos.
  O aparelho faz transferência de arquivos por Bluetooth.
  Você acompanha o envio pelo aplicativo do Mercado Livre.
  O telefone do fabricante para garantia vem no manual.
  Temos loja física há 20 anos e emitimos nota fiscal.
  A entrega é feita pelo Mercado Envios, não escolhemos a transportadora.
  Qual o modelo do seu celular? Assim confirmo a capinha.
  Dá para falar por chamada de vídeo, a câmera é Full HD.
  Os tutoriais de montagem vêm impressos dentro da caixa.
  Parcelamos em até 12 vezes sem juros.
  Pode fechar a compra que enviamos ainda hoje.
  Esse valor já inclui todas as taxas de importação.
  Se não ficar bom, você pode instalar em outro lugar sem furar.
  Fale com a gente pelo campo de mensagens depois de comprar.
  O cartão de memória não acompanha a câmera.
  Serve na CG 160 de 2016 a 2023, código 17211-KVS-900.
  Lamentamos o atraso, já acionamos a transportadora.
  A babá eletrônica envia alertas para o seu telefone.
  Sensor sem contato, mede a temperatura a 5 cm.
  Sim, aceita chip de qualquer operadora e tem rede 5G.
  O boleto leva até dois dias úteis para compensar.
  Infelizmente não conseguimos fazer desconto neste item.
