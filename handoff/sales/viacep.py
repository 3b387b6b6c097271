"""The municipality of a CEP."""

import re
from dataclasses import dataclass

from core import http
from core.errors import ProviderFailure
from core.payloads import text_at
from handoff.models import ViaCep

API_URL = "https://viacep.com.br"
TIMEOUT = 5


@dataclass(frozen=True)
class Place:
    city_code: str = ""
    state: str = ""
    city: str = ""
    district: str = ""


def place_of(cep: str) -> Place:
    """Empty unless the lookup is on and answers: a registration never waits for it."""
    settings = ViaCep.objects.filter(active=True).first()
    if not settings or not cep:
        return Place()
    url = f"{(settings.api_url or API_URL).rstrip('/')}/ws/{cep}/json/"
    try:
        body = http.json_body(http.request("GET", url, timeout=TIMEOUT))
    except ProviderFailure:
        return Place()
    place = Place(*(text_at(body, key) for key in ("ibge", "uf", "localidade", "bairro")))
    return place if re.fullmatch(r"[0-9]{7}[A-Z]{2}", place.city_code + place.state) else Place()
