"""How often something may be tried, and who is trying."""

import math
import time
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.core.cache import cache
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.models import Tally


@dataclass(frozen=True)
class Allowance:
    """So many attempts in a period that starts with the first. Every process shares the count."""

    subject: str
    attempts: int
    period: timedelta

    def spend(self) -> int:
        """Take one attempt and return 0, or return the seconds until there is one."""
        now = timezone.now()
        Tally.objects.filter(expires_at__lte=now).delete()
        fresh = Tally(key=self._key, expires_at=now + self.period)
        Tally.objects.bulk_create([fresh], ignore_conflicts=True)
        tally = Tally.objects.filter(key=self._key)
        if tally.filter(count__lt=self.attempts).update(count=F("count") + 1):
            return 0
        return math.ceil(((tally.first() or fresh).expires_at - now).total_seconds())

    def refund(self) -> None:
        Tally.objects.filter(key=self._key, count__gt=0).update(count=F("count") - 1)

    @property
    def _key(self) -> str:
        subject = self.subject.encode(errors="replace")
        return salted_hmac(__name__, subject, algorithm="sha256").hexdigest()


def spend_all(allowances: list[Allowance]) -> int:
    """One attempt from each, or from none: a refused attempt must not use up the others."""
    for position, allowance in enumerate(allowances):
        if wait := allowance.spend():
            for spent in allowances[:position]:
                spent.refund()
            return wait
    return 0


def count_request(subject: str, per_minute: int) -> int:
    """0, or the seconds to wait. Counted in this process's memory, so that it costs no query."""
    key, now = f"rate:{subject}", time.time()
    cache.add(key, 0, timeout=60)
    ends_at = cache.get_or_set(f"{key}:ends", now + 60, timeout=60) or now
    try:
        count = cache.incr(key)
    except ValueError:  # the minute has just ended
        return 0
    return 0 if count <= per_minute else max(1, math.ceil(ends_at - now))


def count_failed_authentication(request: HttpRequest) -> int:
    """Call it only once credentials have failed: good ones pass whatever their neighbours do."""
    return count_request(f"failed:{client_address(request)}", settings.FAILURES_PER_MINUTE)


def client_address(request: HttpRequest) -> str:
    """The nearest address that is not a proxy of ours. An IPv6 client is its whole /64."""
    address = _parsed(request.META.get("REMOTE_ADDR", ""))
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    while address and forwarded and any(address in proxy for proxy in settings.TRUSTED_PROXIES):
        if not (earlier := _parsed(forwarded.pop())):
            break
        address = earlier
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False) if int(address) >> 64 else address)
    return str(address or "unknown")


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
