"""The HTTP side of the stand-in Mercado Livre."""

import re
import threading
import uuid
from datetime import timedelta
from urllib.parse import parse_qsl

from django.utils import timezone

SELLER, BUYER, AGENT = 4100000001, 4100000002, 3037675074
CLAIMS = "/post-purchase/v1/claims"
CLAIM_ACTIONS = {
    "expected-resolutions/refund": "refund",
    "expected-resolutions/allow-return": "allow_return",
    "expected-resolutions/partial-refund": "allow_partial_refund",
    "actions/open-dispute": "open_dispute",
}


def stamp(**offset):
    return (timezone.now() + timedelta(**offset)).isoformat()


def refusal(status, code, message=""):
    return status, {"error": code, "message": message, "status": status, "cause": []}


def message_refusal(status, message):
    code = "forbidden" if status == 403 else "bad_request"
    return status, {"status_code": status, "code": code, "message": message}


class MeliApi:
    def __init__(self, providers):
        self.providers, self.unread = providers, set()
        self.resources = {"/users/me": {"id": SELLER, "nickname": "CASA_FICTICIA"}}
        self.access_token, self.refresh_token, self.expires_in = None, "TG-0", 21600
        self.renewals, self._lock = 0, threading.Lock()
        providers.on("GET|POST", "/meli/.*", self.respond)

    @property
    def writes(self):
        """Every request that tried to change something; `accepted` has those that did."""
        return self.providers.seen(r"/meli/(?!oauth/).*", "POST|PUT|PATCH|DELETE")

    @property
    def accepted(self):
        return [request for request in self.writes if request.status in (200, 201, 202)]

    def reads(self, path):
        return self.providers.seen(f"/meli{path}", "GET")

    def fail(self, method, path, answer, times=1, after_doing_it=False):
        def respond(request):
            if after_doing_it:
                self.respond(request)
            return answer(request) if callable(answer) else answer

        self.providers.on(method, f"/meli{path}", respond, times)

    def thread(self, pack_id):
        path = f"/packs/{pack_id}/sellers/{SELLER}"
        status = {"path": path, "status": "active", "substatus": None}
        empty = {"conversation_status": status, "messages": [], "seller_max_message_length": 350}
        return self.resources.setdefault(f"/messages{path}", empty)

    def add_message(self, pack_id, text, sender, **fields):
        thread = self.thread(pack_id)
        message = {
            "id": uuid.uuid4().hex,
            "from": {"user_id": sender},
            "status": "available",
            "text": text,
            "message_date": {"created": stamp()},
            "message_moderation": {"status": "clean", "reason": None},
            "message_resources": [
                {"id": str(pack_id), "name": "packs"},
                {"id": str(SELLER), "name": "sellers"},
            ],
            **fields,
        }
        thread["messages"].append(message)
        self.resources[f"/messages/{message['id']}"] = {"messages": [message]}
        if sender == AGENT:
            path = f"/packs/{pack_id}/sellers/{SELLER}/conversations/resale-seller"
            thread["conversation_status"]["path"] = path
        (self.unread.discard if sender == SELLER else self.unread.add)(str(pack_id))
        return message

    def respond(self, request):
        path = request.path.removeprefix("/meli")
        with self._lock:
            if path == "/oauth/token":
                return self._grant(dict(parse_qsl(request.raw.decode())))
            if request.headers["Authorization"] != f"Bearer {self.access_token}":
                return refusal(401, "unauthorized", "invalid access token")
            if request.method == "GET":
                return self._read(path, request.query)
            if path == "/answers":
                return self._answer(request.json)
            if found := re.match(r"/messages/packs/(\d+)/", path):
                return self._send_message(found[1], request.json)
            if found := re.fullmatch(rf"({CLAIMS}/\d+)/(.+)", path):
                return self._act(found[1], found[2], request.json if request.raw else {})

    def _grant(self, form):
        if form.get("code") != "TG-code" and form.get("refresh_token", "") != self.refresh_token:
            return refusal(400, "invalid_grant")
        self.renewals += 1
        self.access_token, self.refresh_token = f"APP_USR-{self.renewals}", f"TG-{self.renewals}"
        tokens = {"access_token": self.access_token, "refresh_token": self.refresh_token}
        return 200, tokens | {"expires_in": self.expires_in, "user_id": SELLER}

    def _read(self, path, query):
        if path == "/questions/search":
            paging, rows = _page(self._matching(r"/questions/\d+", query), query, 50)
            return 200, paging | {"questions": rows}
        if path == f"{CLAIMS}/search":
            paging, rows = _page(self._matching(rf"{CLAIMS}/\d+", query), query, 30)
            return 200, {"paging": paging, "data": rows}
        if path == "/messages/unread":
            paths = [f"/packs/{pack_id}/sellers/{SELLER}" for pack_id in self.unread]
            return 200, {"results": [{"resource": p, "count": 1} for p in paths]}
        if path not in self.resources:
            return refusal(404, "not_found")
        if path.startswith("/messages/packs/"):
            if query.get("mark_as_read") != "false":
                self.unread.discard(path.split("/")[3])
            paging, rows = _page(self.resources[path]["messages"][::-1], query, 10)
            return 200, self.resources[path] | {"paging": paging, "messages": rows}
        return 200, self.resources[path]

    def _matching(self, pattern, query):
        def matches(row):
            facts = {"item": row.get("item_id"), "from": row.get("from", {}).get("id")}
            facts |= {name: row.get(name) for name in ("seller_id", "status")}
            return all(str(facts[name]) == query[name] for name in facts if name in query)

        rows = [row for path, row in self.resources.copy().items() if re.fullmatch(pattern, path)]
        newest_first = query.get("sort_types") == "DESC"
        return sorted(filter(matches, rows), key=lambda r: r["date_created"], reverse=newest_first)

    def _answer(self, body):
        if set(body) != {"question_id", "text"} or not 0 < len(body["text"]) <= 2000:
            return refusal(400, "invalid_post_body")
        if not isinstance(body["question_id"], int):
            return refusal(400, "invalid_question")
        if not (question := self.resources.get(f"/questions/{body['question_id']}")):
            return refusal(404, "not_found")
        if question["status"] != "UNANSWERED":
            return refusal(400, "not_unanswered_question", "Question is already answered.")
        if self.resources.get(f"/items/{question['item_id']}", {}).get("status") != "active":
            return refusal(400, "not_active_item", "Item must be active")
        answer = {"text": body["text"], "status": "ACTIVE", "date_created": stamp()}
        question.update(status="ANSWERED", answer=answer)
        return 200, question

    def _send_message(self, pack_id, body):
        status, text = self.thread(pack_id)["conversation_status"], body["text"]
        if status["status"] == "blocked":
            return message_refusal(403, "blocked_conversation_send_message_forbidden")
        if re.search(r"\r|[\x7f-\x9f]|<[A-Za-z][^>]*$|</>", text):
            return message_refusal(403, "forbidden")
        if len(text) > 350:
            return message_refusal(400, "The message content is too long")
        if re.search("[\u0100-\u25ff]", text.replace("\u200d", "")):
            return message_refusal(400, "The text has character/s that is/are not supported.")
        if int(body["to"]["user_id"]) != (AGENT if "/conversations/" in status["path"] else BUYER):
            return message_refusal(400, "Invalid 'to' user id")
        return 201, self.add_message(pack_id, text, SELLER)

    def _act(self, path, endpoint, body):
        claim = self.resources[path]
        seller = next(player for player in claim["players"] if player["user_id"] == SELLER)
        action = CLAIM_ACTIONS.get(endpoint) or f"send_message_to_{body.get('receiver_role')}"
        if action not in [offer["action"] for offer in seller["available_actions"]]:
            return refusal(400, "bad_request_error", f"Action {action} not available for player")
        claim["last_updated"] = stamp()
        if endpoint == "actions/send-message":
            sent = {"sender_role": "respondent", "date_created": stamp(), "hash": uuid.uuid4().hex}
            self.resources[f"{path}/messages"].append(sent | body)
            return 201, b""
        if action == "refund":
            claim.update(status="closed", resolution={"reason": "payment_refunded"})
        elif action == "open_dispute":
            claim["stage"] = "dispute"
        left = [offer for offer in seller["available_actions"] if offer["action"] != action]
        seller["available_actions"] = [] if action == "refund" else left
        return 200, {}


def _page(rows, query, limit):
    offset, limit = int(query.get("offset", 0)), int(query.get("limit", limit))
    return {"total": len(rows), "offset": offset, "limit": limit}, rows[offset : offset + limit]
