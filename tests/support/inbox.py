"""Conversations put straight into the state that an inbox test needs."""

from django.utils import timezone

from conversations.models import Contact, Message, Number, Session


def conversation(name="Marina Costa", state="HANDOFF_PENDING", instance="principal", **fields):
    now, phone = timezone.now(), f"55419{Contact.objects.count() + 90000000}"
    number, _ = Number.objects.get_or_create(instance=instance)
    session = Session.objects.create(
        contact=Contact.objects.create(name=name, phone=phone),
        number=number,
        whatsapp_instance=number.instance,
        phone_number=phone,
        reply_to=phone,
        state=state,
        **{"waiting_since": now, "customer_wrote_at": now} | fields,
    )
    say(session, "Olá")
    return session


def say(session, text, author="customer", status="received", **fields):
    message = Message.objects.create(
        session=session,
        contact=session.contact,
        number=session.number,
        author=author,
        status=status,
        text=text,
        **fields,
    )
    Session.objects.filter(pk=session.pk).update(updated_at=timezone.now(), preview=text[:120])
    return message
