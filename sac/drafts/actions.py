"""What a person does with a draft. Each raises a Refusal or Draft.DoesNotExist."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit
from core.errors import Conflict, Forbidden, Invalid
from core.models import Role, User
from sac import learning
from sac.drafts import characters, checks, holding, outcomes, sending
from sac.models import Draft
from sac.questions import answering

LONGEST_EDIT = 20_000


@transaction.atomic
def edit(draft_id: int, *, user: User, text: str) -> Draft:
    """Any text is saved, so that work is never lost. It is checked on sending."""
    draft = _pending(draft_id)
    _rewrite(draft, user, text)
    draft.save()
    return draft


@transaction.atomic
def send(
    draft_id: int, *, user: User, text: str | None = None, override: bool = False, keep: str = ""
) -> Draft:
    draft = _pending(draft_id)
    if draft.account.is_disconnected:
        detail = _("The store must be reconnected to Mercado Livre, in the admin.")
        raise Conflict("needs_reconnect", detail)
    if text is not None:
        _rewrite(draft, user, text)
    _check(draft, user, override)
    holding.set_text(draft, checks.as_sent(draft, draft.text))
    if keep:
        learning.check_keepable(draft, keep)
    draft.error, draft.send_began_at, draft.keep = "", None, keep
    _decide(draft, user, Draft.Status.SENDING)
    _audit("SAC_DRAFT_APPROVED", draft, user)
    sending.queue(draft)
    return draft


@transaction.atomic
def discard(draft_id: int, *, user: User) -> Draft:
    draft = holding.locked(draft_id)
    if draft.status == Draft.Status.UNKNOWN:
        _remember_unconfirmed(draft)
    elif draft.status != Draft.Status.PENDING:
        raise _not_pending(draft)
    _decide(draft, user, Draft.Status.DISCARDED)
    _audit("SAC_DRAFT_DISCARDED", draft, user)
    return draft


@transaction.atomic
def confirm(draft_id: int, *, user: User) -> Draft:
    """A person saw that an `unknown` draft did arrive."""
    draft = Draft.objects.get(pk=draft_id)
    record = answering.record_sent if draft.kind == Draft.Kind.QUESTION else outcomes.sent
    if draft.status != Draft.Status.UNKNOWN or (sent := record(draft)) is None:
        raise _not_unknown()
    _audit("SAC_DRAFT_CONFIRMED", sent, user)
    return sent


@transaction.atomic
def reopen(draft_id: int, *, user: User) -> Draft:
    """A person saw that an `unknown` draft did not arrive. Returns the draft to carry on with."""
    draft = holding.locked(draft_id)
    if draft.status != Draft.Status.UNKNOWN:
        raise _not_unknown()
    _remember_unconfirmed(draft)
    _audit("SAC_DRAFT_REOPENED", draft, user)
    return holding.give_back(draft, "")


def _remember_unconfirmed(draft: Draft) -> None:
    draft.unconfirmed_text, draft.unconfirmed_by = draft.text, draft.decided_by
    draft.error = ""


def _not_unknown() -> Conflict:
    return Conflict("not_unknown", _("This draft's delivery is no longer in doubt."))


def _pending(draft_id: int) -> Draft:
    draft = holding.locked(draft_id)
    if draft.status != Draft.Status.PENDING:
        raise _not_pending(draft)
    return draft


def _not_pending(draft: Draft) -> Conflict:
    if draft.decided_by is None or draft.status == Draft.Status.OBSOLETE:
        return Conflict("not_pending", _("This draft is no longer waiting for an answer."))
    if draft.status == Draft.Status.DISCARDED:
        detail = _("%(name)s has already discarded this draft.")
    else:
        detail = _("%(name)s has already sent this draft.")
    return Conflict("not_pending", detail % {"name": draft.decided_by})


def _rewrite(draft: Draft, user: User, text: str) -> None:
    if len(text) > LONGEST_EDIT:
        raise Invalid("too_long", _("This text is too long to save."))
    text = characters.tidy(text)
    is_new = text != characters.tidy(draft.text)
    if is_new or str(user.pk) in draft.versions:
        draft.versions[str(user.pk)] = text
    if is_new:
        holding.set_text(draft, text)
        if not draft.edited:  # once: the editor saves at every pause
            _audit("SAC_DRAFT_EDITED", draft, user)
        draft.edited = True


def _check(draft: Draft, user: User, override: bool) -> None:
    found = checks.problems(draft, draft.text)
    if blocking := [problem for problem in found if not (override and problem.overridable)]:
        raise Invalid(blocking[0].code, " ".join(problem.detail for problem in blocking))
    if found:
        if not user.has_role(Role.SUPERVISOR):
            detail = _("Only a supervisor may send a text that breaks the rules.")
            raise Forbidden("supervisor_only", detail)
        _audit("SAC_COMPLIANCE_OVERRIDDEN", draft, user)


def _decide(draft: Draft, user: User, status: str) -> None:
    draft.status, draft.decided_by, draft.decided_at = status, user, timezone.now()
    draft.save()


def _audit(action: str, draft: Draft, user: User) -> None:
    audit.record(action, actor=user, external_id=draft.external_id, draft_id=draft.pk)
