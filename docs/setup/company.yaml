# A starting point: edit it, then run `balcao import_company company.yaml`.
# docs/setup/company.md lists every key. All of it can also be edited in the admin.

company:
  name: Minha Empresa
  about: Conte aqui, em poucas frases, o que a empresa faz e para quem.
  timezone: America/Sao_Paulo
  business_hours:
    mon: 08:00-18:00
    tue: 08:00-18:00
    wed: 08:00-18:00
    thu: 08:00-18:00
    fri: 08:00-18:00
  holidays: [nacional]

services:  # or import a spreadsheet, on the admin's Services page
  - code: orcamento
    name: Orçamento
    parameters:
      - {key: pedido, question: "O que você gostaria de orçar?"}

registration:
  - {key: nome, label: Nome, question: "Qual é o seu nome?"}
  - {key: email, type: email, label: E-mail, question: "Qual é o seu e-mail?"}

# The secrets come from the environment, or from .env. See docs/connect/whatsapp.md.
# whatsapp:
#   - instance: principal
#     bot: test
#     test_numbers: ["5511988887777"]
#     phone_number_id: "200000000000001"
#     access_token: ${WHATSAPP_TOKEN}
#     app_secret: ${WHATSAPP_APP_SECRET}
#     verify_token: ${WHATSAPP_VERIFY_TOKEN}
