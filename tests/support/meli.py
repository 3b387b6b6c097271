"""A seller's store on a stand-in Mercado Livre, which remembers and refuses as the real one does.

`resources` maps a path to what a GET returns; change it freely. `question`, `message` and `claim`
notify the product and run its jobs, unless given `notify=False`. `fail` overrides one route.
"""

from datetime import timedelta
from itertools import count

from django.test import Client
from django.utils import timezone

from sac.models import Account, Application
from tests.support.meli_api import AGENT, BUYER, CLAIMS, SELLER, MeliApi, stamp

__all__ = ["AGENT", "BUYER", "CLAIMS", "SELLER", "Store", "stamp"]

CLIENT_ID = "7100000000000009"
WEBHOOK = "/webhooks/mercadolivre/segredo-do-caminho/"


class Store(MeliApi):
    def __init__(self, providers, worker):
        super().__init__(providers)
        self.worker, self._ids = worker, count(9_100_000_001)
        self.application = Application.objects.create(
            api_url=f"{providers.url}/meli",
            auth_url=f"{providers.url}/meli-auth",
            client_id=CLIENT_ID,
            client_secret="segredo-do-cliente",
            webhook_secret="segredo-do-caminho",
        )
        self.account = Account.objects.create(
            seller_id=str(SELLER),
            refresh_token=self.refresh_token,
            auto_answer=True,
            policies="Postamos em até dois dias úteis.",
            connected_at=timezone.now() - timedelta(hours=1),
        )

    def configure(self, **fields):
        Account.objects.filter(pk=self.account.pk).update(**fields)
        self.account.refresh_from_db()

    def notify(self, topic, resource, work=True, **extra):
        body = {"topic": topic, "resource": resource, "user_id": SELLER}
        body |= {"application_id": int(CLIENT_ID), **extra}
        assert Client().post(WEBHOOK, body, content_type="application/json").status_code == 200
        if work:
            self.worker.work()

    def item(self, description="Jarra de vidro de 1,5 litro.", **fields):
        item_id = f"MLB{next(self._ids)}"
        self.resources[f"/items/{item_id}"] = item = {
            "id": item_id,
            "title": "Chaleira elétrica",
            "seller_id": SELLER,
            "status": "active",
            "price": 149.9,
            "available_quantity": 12,
            "condition": "new",
            "attributes": [{"id": "VOLTAGE", "name": "Voltagem", "value_name": "220 V"}],
            "shipping": {"mode": "me2", "free_shipping": True},
            **fields,
        }
        self.resources[f"/items/{item_id}/description"] = {"text": "", "plain_text": description}
        self.resources[f"/items/{item_id}/sale_price"] = {"amount": item["price"]}
        return item_id

    def question(self, text="Funciona em 220 V?", item_id=None, notify=True, **fields):
        question_id = next(self._ids)
        self.resources[f"/questions/{question_id}"] = {
            "id": question_id,
            "seller_id": SELLER,
            "item_id": item_id or self.item(),
            "status": "UNANSWERED",
            "text": text,
            "date_created": stamp(),
            "answer": None,
            "from": {"id": BUYER},
            **fields,
        }
        if notify:
            self.notify("questions", f"/questions/{question_id}")
        return str(question_id)

    def answer_elsewhere(self, question_id, text="Sim."):
        answer = {"text": text, "status": "ACTIVE", "date_created": stamp()}
        self.resources[f"/questions/{question_id}"].update(status="ANSWERED", answer=answer)

    def shipment(self, **fields):
        shipment_id = next(self._ids)
        self.resources[f"/shipments/{shipment_id}"] = {
            "id": shipment_id,
            "status": "shipped",
            "tracking_number": "QB123456785BR",
            "lead_time": {"estimated_delivery_time": {"date": stamp(days=3)}},
            **fields,
        }
        return str(shipment_id)

    def order(self, **fields):
        order_id, item = next(self._ids), {"id": self.item(), "title": "Chaleira elétrica"}
        self.resources[f"/orders/{order_id}"] = {
            "id": order_id,
            "status": "paid",
            "pack_id": None,
            "date_created": stamp(days=-2),
            "total_amount": 149.9,
            "order_items": [{"item": item, "quantity": 1, "unit_price": 149.9}],
            "buyer": {"id": BUYER},
            "seller": {"id": SELLER},
            "shipping": {"id": int(self.shipment())},
            **fields,
        }
        return str(order_id)

    def pack(self, orders=2):
        pack_id, shipment = next(self._ids), {"id": int(self.shipment())}
        ids = [self.order(pack_id=pack_id, shipping=shipment) for _ in range(orders)]
        self.resources[f"/packs/{pack_id}"] = {
            "id": pack_id,
            "orders": [{"id": int(order_id)} for order_id in ids],
            "shipment": shipment,
            "buyer": {"id": BUYER},
        }
        return str(pack_id)

    def message(self, text="Já foi postado?", pack_id=None, sender=BUYER, notify=True, **fields):
        """Returns the pack's id. A message from AGENT migrates the thread."""
        pack_id = pack_id or self.order()
        message = self.add_message(pack_id, text, sender, **fields)
        if notify:
            self.notify("messages", message["id"], actions=["created"])
        return pack_id

    def block(self, pack_id, substatus="blocked_by_time"):
        self.thread(pack_id)["conversation_status"].update(status="blocked", substatus=substatus)

    def claim(self, actions=None, notify=True, **fields):
        """The first action is the mandatory one."""
        claim_id, due = next(self._ids), stamp(days=2)
        if actions is None:
            actions = ["send_message_to_complainant", "refund", "allow_partial_refund"]
        offered = [
            {"action": action, "mandatory": not n, "due_date": None if n else due}
            for n, action in enumerate(actions)
        ]
        path = f"{CLAIMS}/{claim_id}"
        self.resources[path] = {
            "id": claim_id,
            "resource": "order",
            "resource_id": int(self.order()),
            "status": "opened",
            "type": "mediations",
            "stage": "claim",
            "reason_id": "PDD9949",
            "resolution": None,
            "players": [
                {"role": "complainant", "user_id": BUYER, "available_actions": []},
                {"role": "respondent", "user_id": SELLER, "available_actions": offered},
            ],
            "date_created": stamp(),
            "last_updated": stamp(),
            **fields,
        }
        wish = {"player_role": "complainant", "expected_resolution": "return_product"}
        offers = [{"amount": 29.98, "percentage": 20}, {"amount": 74.95, "percentage": 50}]
        self.resources |= {
            f"{path}/detail": {"due_date": due, "title": "Defeito", "problem": "Não esquenta"},
            f"{path}/messages": [],
            f"{path}/expected-resolutions": [wish | {"status": "pending"}],
            f"{path}/affects-reputation": {"affects_reputation": "affected", "has_incentive": True},
            f"{path}/partial-refund/available-offers": {"available_offers": offers},
            f"{CLAIMS}/reasons/PDD9949": {"id": "PDD9949", "detail": "Não funciona"},
        }
        if notify:
            self.notify("post_purchase", path, actions=["claims"])
        return str(claim_id)
