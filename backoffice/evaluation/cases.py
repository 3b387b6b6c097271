"""The stored cases."""

import hashlib
import json
from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from backoffice.evaluation.case_format import CaseSpec, parse_case
from backoffice.models import Case
from core import audit
from core.errors import Conflict
from core.models import User


def spec_of(case: Case) -> CaseSpec:
    return parse_case({key: getattr(case, key) for key in CaseSpec.model_fields})


def stamp_of(case: Case) -> str:
    """Names what an editor saw."""
    content = json.dumps([getattr(case, key) for key in CaseSpec.model_fields], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()


def active_cases() -> list[CaseSpec]:
    return [spec_of(case) for case in Case.objects.filter(active=True)]


@transaction.atomic
def import_cases(specs: Iterable[CaseSpec]) -> int:
    """Creates or updates by name, and returns how many were new. A deactivated case stays so."""
    return sum(Case.objects.update_or_create(spec.plain(), name=spec.name)[1] for spec in specs)


@transaction.atomic
def save_case(case: Case, spec: CaseSpec, user: User, *, seen: str) -> None:
    if case.pk:
        stored = Case.objects.select_for_update().filter(pk=case.pk).first()
        if not stored or stamp_of(stored) != seen:
            message = _(
                "Someone changed this case after you opened it, so nothing was saved. "
                "Open it in another tab to compare. Saving again replaces their version."
            )
            raise Conflict("stale", message)
        case = stored
    for key, value in spec.plain().items():
        setattr(case, key, value)
    case.save()
    audit.record("test_case_saved", actor=user, external_id=case.pk)


@transaction.atomic
def set_active(case: Case, active: bool, user: User) -> None:
    Case.objects.filter(pk=case.pk).update(active=active)
    audit.record("test_case_saved", actor=user, external_id=case.pk, active=active)


@transaction.atomic
def delete_case(case: Case, user: User) -> None:
    audit.record("test_case_deleted", actor=user, external_id=case.pk)
    case.delete()
