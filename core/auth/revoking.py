from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from core.auth.tokens import revoke_tokens
from core.models import User


@transaction.atomic
def end_access(user: User, *, actor: User | None) -> None:
    """Deletes their logins and API tokens, which would otherwise work again on reactivation."""
    logins = Session.objects.filter(expire_date__gt=timezone.now())
    theirs = [row.pk for row in logins if row.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=theirs).delete()
    revoke_tokens(user.tokens.all(), actor=actor)
