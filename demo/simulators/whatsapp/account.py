"""What Meta's dashboard would hold for the simulated number."""

BUSINESS_ID = "100000000000001"
PHONE_NUMBER_ID = "200000000000001"
DISPLAY_NUMBER = "554130000000"
VERIFIED_NAME = "Laboratório Exemplo"
ACCESS_TOKEN = "demo-access-token"
APP_SECRET = "demo-app-secret"
WEBHOOK_PATH = "/webhooks/whatsapp/principal/"
