"""What the tests of drafts and post-sale messages share."""

import json

from sac.models import Draft

THREAD = "/messages/packs/.+"


def reply(text):
    return json.dumps({"answer": text}, ensure_ascii=False)


def drafted(store, suggestion="Postamos ontem.", **message):
    """A buyer writes, and the model makes its suggestion."""
    store.providers.script(sac_post_sale=reply(suggestion))
    return Draft.objects.get(external_id=store.message(**message), status="pending")


def fresh(draft):
    return Draft.objects.get(pk=draft.pk)


def notify_again(store, pack_id):
    store.notify("messages", store.thread(pack_id)["messages"][-1]["id"], actions=["created"])
