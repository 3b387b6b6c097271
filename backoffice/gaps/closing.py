"""How a gap leaves the list. A question that is asked in vain again opens a new one."""

from itertools import chain, count

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from agents.models import Article, Lookup
from backoffice.gaps.grouping import Gap
from backoffice.models import ClosedGap
from core import audit
from core.errors import Conflict
from core.models import User

MAX_CODE = 60
ALREADY_CLOSED = _("Someone has already dealt with this question.")


def approve(gap: Gap, *, title: str, content: str, user: User) -> Article:
    """From now on the agents can read it. Raises Conflict."""
    try:
        with transaction.atomic():
            last = Article.objects.aggregate(last=Max("position", default=-1))["last"]
            article = Article.objects.create(
                code=_free_code(title), title=title, content=content, position=last + 1
            )
            _close(gap, article)
            audit.record("ARTICLE_ADDED", actor=user, external_id=article.pk)
    except IntegrityError:
        raise Conflict("gap_closed", ALREADY_CLOSED) from None
    return article


def dismiss(gap: Gap, *, user: User) -> None:
    """Raises Conflict."""
    try:
        with transaction.atomic():
            _close(gap, None)
            audit.record("GAP_DISMISSED", actor=user, times_asked=len(gap.asked))
    except IntegrityError:
        raise Conflict("gap_closed", ALREADY_CLOSED) from None


def _close(gap: Gap, article: Article | None) -> None:
    ClosedGap.objects.bulk_create(
        ClosedGap(trace_id=one.trace_id, article=article) for one in gap.asked
    )


def _free_code(title: str) -> str:
    """Agents ask for articles and lookups by the same codes, in any letter case."""
    base = slugify(title).replace("-", "_")[:MAX_CODE] or "artigo"
    codes = chain(Article.objects.values_list("code"), Lookup.objects.values_list("code"))
    taken = {code.lower() for (code,) in codes}
    candidates = chain([base], (f"{base}_{n}" for n in count(2)))
    return next(code for code in candidates if code not in taken)
