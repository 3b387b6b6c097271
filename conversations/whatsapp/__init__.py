from conversations.whatsapp.adapter import Adapter
from conversations.whatsapp.cloud.adapter import CloudAdapter
from conversations.whatsapp.evolution.adapter import EvolutionAdapter

ADAPTERS: dict[str, Adapter] = {"cloud": CloudAdapter(), "evolution": EvolutionAdapter()}
