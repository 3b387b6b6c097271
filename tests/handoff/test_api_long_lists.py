"""A list that is too long is refused for its length, before any entry is looked at."""

import pytest

from tests.support.inbox import conversation


@pytest.mark.parametrize(
    ("method", "path", "key"),
    [
        ("PUT", "sessions/{}/labels/", "labels"),
        ("PUT", "sessions/{}/quote/", "items"),
        ("POST", "contacts/", "labels"),
        ("PUT", "catalog/faixa/", "parameters"),
        ("POST", "sessions/bulk-close/", "sessions"),
    ],
)
def test_it_counts_a_list_first(api, sofia, method, path, key):
    session = conversation(state="HUMAN", operator=sofia)
    body = {"version": "1", "phone": "11955550001", key: [0] * 1001}

    answer = api(method, path.format(session.pk), body, user=sofia)

    assert answer.status_code == 400
    assert answer.json()["detail"].startswith(f"{key}: Certifique-se de que este campo não tenha")
