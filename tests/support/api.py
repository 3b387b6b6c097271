"""Calls the REST API with a team member's token."""

import json

import pytest

from core.auth.tokens import issue_token


@pytest.fixture
def api(client, company, ana):
    def call(method, path, body="", user=ana, content_type="application/json", **headers):
        data = body if isinstance(body, str) else json.dumps(body)
        url = path if path.startswith("http") else f"/api/v1/{path}"
        headers["Authorization"] = f"Token {issue_token(user)}"
        return client.generic(method, url, data, content_type, headers=headers)

    return call


def error_of(response):
    assert set(response.json()) == {"code", "detail"}
    assert isinstance(response.json()["detail"], str)
    return response.status_code, response.json()["code"]
