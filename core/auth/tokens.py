"""API tokens. They are random and long, so a plain digest protects them."""

import hashlib
import secrets

from django.db import transaction
from django.db.models import QuerySet

from core import audit
from core.models import ApiToken, User


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


@transaction.atomic
def issue_token(user: User) -> str:
    token = secrets.token_hex(32)
    row = ApiToken.objects.create(user=user, digest=digest_of(token))
    audit.record("TOKEN_ISSUED", actor=None, external_id=row.pk, user_id=user.pk)
    return token


@transaction.atomic
def revoke_tokens(tokens: QuerySet[ApiToken], *, actor: User | None) -> int:
    for pk, user_id in tokens.values_list("pk", "user_id"):
        audit.record("TOKEN_REVOKED", actor=actor, external_id=pk, user_id=user_id)
    return tokens.delete()[0]


def user_of_token(token: str) -> User | None:
    return User.objects.filter(tokens__digest=digest_of(token), is_active=True).first()
