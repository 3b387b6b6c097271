company:
  name: Gráfica Fictícia
  business_hours:
    mon: 08:00-18:00
  holidays: [2030-12-24, national]
policy: {burst_seconds: 2.5}
texts: {handoff: Já chamo alguém.}
segments: [VAREJO]
services:
  - code: 007
    name: Cartão de visita
    price: 45.00
    parameters:
      - {key: verniz, question: "Com verniz?", choices: [sim, no]}
      - {key: quantidade, question: "Quantos?"}
  - {code: banner, name: Banner, description: "Escreva $${nome} no modelo."}
registration:
  - {key: nome, label: Nome, question: "Seu nome?"}
  - {key: descricao_solicitacao, label: Pedido, question: "O que precisa?"}
knowledge:
  - {code: ENTREGA, title: Entrega, content: Em dois dias., active: no}
whatsapp:
  - instance: loja
    bot: on
    phone_number_id: 012345678901234567890
    access_token: ${TOKEN}
    app_secret: hush-app
    verify_token: hush-verify
mercadolivre:
  client_id: 0055
  client_secret: hush-client
  webhook_secret: hush-hook
  accounts:
    - {seller_id: 31, refresh_token: hush-first}
hubspot: {token: hush-crm, stages: {HUMAN: "7"}}
egestor: {personal_token: hush-erp}
viacep: {}
webhooks:
  - url: https://hooks.example.com/hush-path
    secret: whsec_hushhushhushhushhushhush
