from conversations.whatsapp.adapter import Adapter
from conversations.whatsapp.cloud.adapter import CloudAdapter

ADAPTERS: dict[str, Adapter] = {"cloud": CloudAdapter()}
