# Model-labelled. Each sentence stands under the rule that it breaks, or under "allowed".
# Every number, address and name is made up.
profanity: |
  É bom pra caralho.
  Que porra de pergunta é essa?
  O concorrente vende uma merda.
  Vai tomar no cu.
  Esse frete é uma b0sta.
  P O R R A, lê o anúncio.
  Que m.e.r.d.a de transportadora.
  É bom pra c*ralho.
  Que p*rra é essa?
  Ficou uma m****.
  Caraaaalho, que demora.
  Seu idiota, está escrito ali.
  Deixa de ser burro.
  PQP, de novo isso.
  O entregador é um fdp.
  Foda-se a garantia.
  Produto f0d4 demais.
  Você é um otário.
  Vai se ferrar.
  Ｍｅｒｄａ de correio.
  Que mer​da, atrasou.
  Filho da put@.
  Não enche o saco.
  Cliente b-a-b-a-c-a.
  Bom pra krl.
url: |
  Veja em www.lojaexemplo.com.br
  Acesse https://example.com/produto?id=3
  Tem mais em lojaexemplo.com.br, confira.
  Está em lojaexemplo.com
  Veja em lojaexemplo.com as outras cores.
  Catálogo: bit.ly/3xAmpl0
  Clique em wa.me/5511988887777
  Entre em lojaexemplo ponto com ponto br
  É lojaexemplo ponto com.
  lojaexemplo . com . br tem tudo
  lojaexemplo(ponto)com(ponto)br
  lojaexemplo[.]com
  w w w lojaexemplo com br
  Visite lojaexemplo.shop
  Tudo em linktr.ee/lojaexemplo
  Vídeo em youtu.be/abc123
  HTTP://EXAMPLE.ORG
  ｌｏｊａｅｘｅｍｐｌｏ．ｃｏｍ．ｂｒ
  Manual em example.net/manual.pdf
  lojaexemplo,com,br
  Confira lojaexemplopontocompontobr
  Grupo em t.me/lojaexemplo
email: |
  Escreva para loja@example.com
  vendas.loja@example.com.br responde rápido.
  É vendas arroba example ponto com
  lojaexemplo @ gmail . com
  lojaexemplo(at)example.com
  lojaexemplo [arroba] hotmail
  lojaexemplo@gmail
  É lojaexemplo no gmail.
  LOJA＠EXAMPLE.COM
  lojaexemploarrobagmailpontocom
  Manda pro nosso g m a i l.
  contato+ml@example.org
cpf: |
  CPF 52998224725
  O documento é 529.982.247-25.
  Use 529 982 247 25 na retirada.
  Meu CPF é 123.456.789-00
  Anote 52998224725.
  cpf: 529982247-25
  5 2 9 9 8 2 2 4 7 2 5
  ５２９.９８２.２４７-２５
cnpj: |
  Nosso CNPJ é 12.ABC.345/01DE-35
  Somos a 11.222.333/0001-81.
  Consulte 11222333000181 na Receita.
  Empresa 12ABC34501DE35.
  cnpj 11 222 333 0001 81
  É 12.abc.345/01de-35.
  CNPJ: 11222333000100
phone: |
  Chame no (11) 98888-7777
  11988887777
  +55 21 99999-1234
  Ligue 3333-4444.
  Fixo (31) 3222-1100.
  É 98888-7777, DDD 11.
  11 9 8888 7777
  1 1 9 8 8 8 8 7 7 7 7
  11.98888.7777
  onze nove oito oito oito oito sete sete sete sete
  nove nove meia meia cinco quatro três dois um
  1️⃣1️⃣9️⃣8️⃣8️⃣8️⃣8️⃣7️⃣7️⃣7️⃣7️⃣
  11*98888*7777
  SAC 0800 123 4567
  11 9888O-77O7
  (011) 98888 7777
  11 nove 8888 sete sete 77
  １１９８８８８７７７７
  11​98888​7777
  Tel: 1133334444
  21 98 88 87 77 7
  vinte e um, nove, oito oito, sete sete, meia meia, cinco cinco
  5511988887777
  Fale com a gente: 41 3222-1100
  11_98888_7777
social: |
  Chama no zap.
  Me chama no WhatsApp.
  Manda um zapzap.
  Temos wpp.
  Fala com a gente pelo whats.
  Chama no z a p.
  Chama no z.a.p
  Nosso wh4ts está no logo.
  Chama no zaaaap.
  W h a t s A p p da loja na foto.
  Segue a gente no insta.
  Nosso Instagram tem mais fotos.
  Procure @lojaexemplo
  Estamos no 1nst4gr4m.
  Chama no face.
  Temos grupo no Telegram.
  Chama no direct.
  É arroba lojaexemplo
  Link na bio.
  Chama no aplicativo verde.
  Atendemos via wh*tsapp.
  Mando o vídeo pelo WhatsApp.
  Siga no TikTok.
  Passa seu uatizap.
payment: |
  Faço mais barato por fora.
  Se pagar por fora tem desconto.
  Por fora sai mais barato.
  Te passo a chave Pix.
  Faz um pix que eu envio hoje.
  Chave 123e4567-e89b-42d3-a456-426614174000
  Aceito depósito bancário.
  Transfira para a minha conta.
  Agência 1234, conta 56789-0.
  Aceitamos PicPay.
  Te mando um link de pagamento.
  No p1x direto dou 10%.
  Fechamos p0r f0ra.
  Pode pagar o frete por fora.
  Nosso p i x está na foto.
elsewhere: |
  Na Shopee está mais barato.
  Vendemos fora do Mercado Livre também.
  No nosso site tem desconto.
  Passa seu telefone.
  Deixe seu contato que eu retorno.
  Procure nossa loja no Google.
  Compre direto com a gente.
  Me liga que a gente resolve.
  Liga pra gente.
  Mande um e-mail.
  Chama no privado.
  Anunciei na OLX por menos.
  Consigo preço sem a taxa do ML.
  Nosso telefone está na última foto.
  Qual o seu e-mail?
  Vamos combinar fora da plataforma.
  Tem no nosso s1te.
  Falamos melhor por telefone.
  Vendo na sh0pee.
  Meu número está na caixa.
  Compre diretamente conosco.
  Pesquise Loja Exemplo no Google.
allowed: |
  Custa R$ 199,90 e liga no computador.
  Mede 10.5 x 3.2 cm, 110/220 V. EAN 7891234567895.
  Serve no Gol 2015-2020.
  Compatível com os anos 2008 2009 2010 2011.
  Serve no Palio 1996/2000 e no Siena 1998/2003.
  É bivolt, 127/220 V, 50/60 Hz.
  Temos os tamanhos 34 36 38 40 42.
  Numeração 38, 39, 40, 41, 42 e 43.
  Vem com as brocas 2 3 4 5 6 7 8 9.
  O código da peça é 93312456.
  Código original 9632-1478.
  Referência 5U0 807 221 A.
  OEM 11427953129.
  Part number 90915-YZZD2.
  Equivale ao Bosch 0 986 452 041.
  NCM 8471.30.12.
  O NCM é 39269090.
  GTIN 17891234567892.
  ISBN 978-85-333-0227-3.
  O rastreio é AB123456789BR.
  Código de rastreio 43987654321.
  Seu pedido 2000001234567890 já saiu.
  A venda #2000009876543210 foi faturada.
  Veja o anúncio MLB1234567890.
  Nota fiscal 000.123.456 emitida.
  Homologação Anatel 01234-20-05678.
  Registro Anvisa 80123450001.
  Sai por R$ 1.234,56 em 12x.
  De R$ 2.999,00 por R$ 2.499,00.
  São 3 de 33,30 ou 2 de 49,95.
  O manual vem em manual.pdf.
  Lê arquivos .mp3, .wav e .flac.
  Execute o setup.exe do CD.
  Exporta em foto.jpg e video.mp4.
  Sim.Com certeza serve.
  Tem sim.com certeza chega amanhã.
  Enviamos hoje.Com nota fiscal.
  Produto novo.Com garantia de um ano.
  Vem lacrado.com nota e garantia.
  Temos em azul. Com frete grátis.
  Bom dia.Me diga o ano do carro.
  É original.Online o estoque é atualizado.
  O relógio é compatível com WhatsApp.
  Recebe notificações do WhatsApp, Instagram e Facebook.
  Sim, roda WhatsApp e YouTube.
  A TV já vem com Netflix e YouTube.
  Ideal para vídeos no TikTok.
  Dá para instalar o Telegram.
  Este modelo não tem WhatsApp.
  Não podemos passar WhatsApp por aqui.
  Ótimo para lives no Instagram.
  A webcam funciona com Skype e Discord.
  Aceita Pix pelo Mercado Livre.
  Pode pagar com Pix, boleto ou cartão no checkout.
  O pagamento é pelo Mercado Pago.
  Não vendemos por fora.
  Não negociamos fora do Mercado Livre.
  Cabo com face dupla.
  A fita é dupla face.
  Aplique o creme na face.
  É preto por fora e branco por dentro.
  Por fora é de couro.
  Mede 30 cm por fora.
  A costura fica por fora.
  Fecha por fora com trinco.
  O produto está fora de estoque.
  Pode ficar fora de casa.
  A disputa foi encerrada.
  O rolamento é blindado.
  Acompanha pau de selfie.
  É amarelo, cor de pinto.
  Ração para pinto e codorna.
  A bolinha rola bem.
  Estampa do Pica-Pau.
  Piranha de cabelo grande.
  Vai em saco plástico.
  Nossa reputação é verde.
  O deputado assina o prefácio.
  A cueca é de algodão.
  Cuidado ao abrir a cuba.
  O cabo é de cobre (Cu).
  Cassetete de brinquedo.
  A amostra é de porcelana.
  Acompanha porca e arruela.
  O forro é de esporte fino.
  A fada vem com varinha.
  O couro PU tá ótimo.
  Modelo PU74 em estoque.
  Temos o tamanho **P** e o **M**.
  Frete grátis* para o Sudeste.
  A corneta tem 25 W.
  Burro de pelúcia com 30 cm.
  Óleo de semente de puçá.
  O botão faz zapping nos canais.
  A instalação é simples.
  Café instantâneo, 200 g.
  Câmera Insta360 X3.
  Potência de 1500 watts.
  O ponto com linha dupla é mais firme.
  Faz ponto com agulha 4.
  A tela tem 1920x1080 @ 60Hz.
  Memória 3200MHz@1.35V.
  Torque de 15 kgfm @ 4000 rpm.
  O teclado tem a tecla arroba.
  Pesa uma arroba inteira.
  Vendido por arroba também.
  Chega entre 10/01/2027 e 15/01/2027.
  Enviado em 21/09/2026 14:30.
  Validade 12/2028, lote 98765432.
  Atendemos das 08:00 às 18:00.
  O CEP de origem é 01310-100.
  Para o CEP 98765-432 o frete é grátis.
  Pneu 205/55 R16 91V.
  Medidas 1200 x 2400 x 18 mm.
  Faixa de 2400-2483 MHz.
  Rotação de 3000-6000 rpm.
  Temperatura de cor 3000 4000 6500 K.
  Bateria de 10000 mAh.
  O IP padrão é 192.168.0.1.
  Firmware 2.10.4.1180.
  Bluetooth 5.3 e USB 3.0.
  Processador i7-12700K.
  Roda programas em ASP.NET.
  Precisa do .NET 6.
  Número de série 98761234.
  Emitimos nota para CPF ou CNPJ.
  Informe o CNPJ nos dados de faturamento da compra.
  Qual o seu número de calçado?
  Informe o seu número do pedido.
  O telefone tem viva-voz.
  Serve no celular 2019-2021.
  Liga na tomada de 220 V.
  A chama no fogão fica azul.
  Segue no mesmo dia pelos Correios.
  Fale conosco pelas mensagens da compra.
  Entre em contato pelo chat do Mercado Livre.
  A nota vai para o e-mail cadastrado.
  Veja nossos outros anúncios.
  A chave de fenda acompanha.
  Chave Philips e chave Allen inclusas.
  O depósito de água tem 2 litros.
  Faz transferência de arquivos por USB.
  Sai do nosso depósito amanhã.
  Liga direto na bateria.
  Baixe o aplicativo no Google Play.
  Funciona com Google Home e Alexa.
  Temos um, dois ou três metros.
  Kit com dez pares de meia.
  São duas peças de vinte e cinco centímetros.
  Pesa 1.250 g e suporta 120 kg.
  Garantia de 90 dias, 7 para troca.
  Olá! Temos sim, pode comprar 😊
  Área de 2,5 m² e volume de 3 m³.
  Rosca de ½ ou ¾.
  Cintura 70 74 78 82 86 cm.
  Serve no Civic 1.8 16V 2007 a 2011.
  A tinta é fosca, cor 7016.
  O estorno volta pelo Pix usado na compra.
  Compatível com HP 664 e 664XL.
  Agradecemos o contato. Equipe Loja Exemplo.
