"""Labels by name, whatever the case and accents."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from conversations.models import Label
from core.errors import Invalid
from core.text import fold, storable

LONGEST = 60
MOST = 20  # on one conversation or contact


def by_key(names: Iterable[str]) -> dict[str, str]:
    """The names, tidied and checked."""
    tidy = filter(fold, (" ".join(storable(name).split()) for name in names))
    wanted = {fold(name): name for name in tidy}
    if len(wanted) > MOST or any(len(text) > LONGEST for text in (*wanted, *wanted.values())):
        message = _("Give up to %(most)d labels, of up to %(longest)d characters each.")
        raise Invalid("bad_labels", message % {"most": MOST, "longest": LONGEST})
    return wanted


def labels_named(names: Iterable[str]) -> list[Label]:
    """Creates those that do not exist yet."""
    wanted = by_key(names)
    missing = [Label(key=key, name=name) for key, name in sorted(wanted.items())]
    Label.objects.bulk_create(missing, ignore_conflicts=True)
    return list(Label.objects.filter(key__in=wanted))
