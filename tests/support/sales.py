"""Stand-ins for HubSpot and eGestor that keep what they are sent."""

import math
import re
from itertools import count
from urllib.parse import unquote

from handoff.models import EGestor, HubSpot, ViaCep
from tests.support.providers import HANG_UP

OBJECTS = "/hubspot/crm/objects/2026-09"
CUSTOMERS = "/egestor/v1/contatos"
TOKEN = "/egestor/oauth/access_token"


def unanswered(handle):
    """The write lands, and its answer is lost."""
    return lambda request: handle(request) and HANG_UP


class Crm:
    def __init__(self, providers):
        self.contacts, self.deals, self.links = {}, {}, set()
        self.keyed, self._ids = set(), count(101)
        stages = {"QUALIFYING": "new", "HANDOFF_PENDING": "waiting", "HUMAN": "talking"}
        HubSpot.objects.create(api_url=f"{providers.url}/hubspot", token="crm-key", stages=stages)
        providers.on("GET|PATCH", OBJECTS + r"/\w+/[^/]+", self.one)
        providers.on("POST", OBJECTS + "/contacts", self.create)
        providers.on("POST", OBJECTS + r"/\w+/batch/upsert", self.upsert)
        providers.on("PUT", OBJECTS + r"/deals/\d+/associations/default/contacts/\d+", self.link)
        providers.on("POST", r"/hubspot/crm/properties/2026-09/\w+", self.define)

    def _find(self, kind, name, value):
        return next((i for i, row in getattr(self, kind).items() if row.get(name) == value), None)

    def one(self, request):
        kind, key = map(unquote, request.path.split("/")[-2:])
        if by := request.query.get("idProperty"):
            key = self._find(kind, by, key)
        if (row := getattr(self, kind).get(key)) is None:
            return 404, {}
        row.update(request.json["properties"] if request.method == "PATCH" else {})
        return 200, {"id": key, "properties": row}

    def create(self, request):
        if "associations" not in request.json:
            return 400, {"message": "Some required fields were not set: [associations]"}
        properties = request.json["properties"]
        if "email" in properties and (key := self._find("contacts", "email", properties["email"])):
            return 409, {"message": f"Contact already exists. Existing ID: {key}"}
        self.contacts[key := str(next(self._ids))] = properties
        return 201, {"id": key}

    def upsert(self, request):
        kind, (entry,) = request.path.split("/")[-3], request.json["inputs"]
        name = entry["idProperty"]
        if kind not in self.keyed:
            return 400, {"message": f"{name} is not a unique property"}
        key = self._find(kind, name, entry["id"]) or str(next(self._ids))
        getattr(self, kind).setdefault(key, {name: entry["id"]}).update(entry["properties"])
        return 200, {"results": [{"id": key}]}

    def link(self, request):
        parts = request.path.split("/")
        self.links.add((parts[-5], parts[-1]))
        return 200, {}

    def define(self, request):
        kind = request.path.split("/")[-1]
        status = 409 if kind in self.keyed else 201
        self.keyed.add(kind)
        return status, {}


class Erp:
    """At its least helpful: `filtro` ignores documents, and a PUT drops what it omits."""

    def __init__(self, providers):
        self.customers, self._ids, self.searches = {}, count(1), 0
        EGestor.objects.create(api_url=f"{providers.url}/egestor", personal_token="erp-key")
        ViaCep.objects.create(api_url=f"{providers.url}/viacep")
        place = {"ibge": "3550308", "uf": "SP", "localidade": "São Paulo", "bairro": "Sé"}
        providers.on("GET", "/viacep/ws/01001000/json/", (200, place))
        providers.on("POST", TOKEN, (200, {"access_token": "erp-access", "expires_in": 900}))
        providers.on("GET", CUSTOMERS, self.search)
        providers.on("POST", CUSTOMERS, self.create)
        providers.on("GET|PUT", CUSTOMERS + r"/\d+", self.one)

    def search(self, request):
        email, phone = request.query.get("email"), request.query.get("telefone")
        rows = [row | {"codigo": code} for code, row in self.customers.items()]
        if email or phone or "filtro" in request.query:
            rows = [r for r in rows if email in r.get("emails", []) or phone in r.get("fones", [])]
        if request.query.get("orderBy") == "cpfcnpj,asc":
            rows.sort(key=lambda row: re.sub(r"\W", "", row.get("cpfcnpj", "")))
        page, last = int(request.query["page"]), max(1, math.ceil(len(rows) / 50))
        self.searches += 1
        more = {"last_page": last, "next_page_url": f"?page={page + 1}" if page < last else None}
        return 200, {"data": rows[(page - 1) * 50 : page * 50], **more}

    def create(self, request):
        self.customers[code := next(self._ids)] = request.json
        return 200, {"codigo": code}

    def one(self, request):
        if (code := int(request.path.split("/")[-1])) not in self.customers:
            return 410, {"errCode": 410}
        if request.method == "PUT":
            self.customers[code] = request.json
        return 200, self.customers[code]
