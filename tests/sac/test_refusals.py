import pytest

from sac.meli import api


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (400, {"message": "Action refund not available for player"}, "não oferece esta ação"),
        (400, {"error": "not_active_item", "message": "Item must be active"}, "pausado"),
        (400, {"message": "Percentage not found 35.0"}, "percentual"),
        (403, {"code": "PA_UNAUTHORIZED_RESULT_FROM_POLICIES", "message": "Policy"}, "permissão"),
        (403, {"error": "forbidden", "message": "Something new"}, "não pode fazer isso"),
    ],
)
def test_it_says_in_portuguese_why_a_call_was_refused(store, status, body, words):
    store.fail("POST", "/answers", (status, body))
    with pytest.raises(api.Refused) as refused:
        api.post(store.account, "/answers")
    assert words in refused.value.detail
    assert body["message"] not in refused.value.detail
