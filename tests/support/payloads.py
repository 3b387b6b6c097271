"""Arbitrary JSON, and valid payloads with parts replaced by it."""

import json
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict

from hypothesis import strategies as st

from conversations.whatsapp.events import Event, Unreadable

AWKWARD = ["", " ", "a\x00b", "\ud800", "9" * 5000, "x" * 70_000, 10**30, -1, 1e999, [], {}, None]
JSON = st.recursive(
    st.sampled_from(AWKWARD) | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=6,
)


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths_in(value[key], (*path, key))


def replaced(payload, path, value):
    parent = payload = deepcopy(payload)
    for step in path[:-1]:
        parent = parent[step]
    parent[path[-1]] = value
    return payload


def each_mutation(payload):
    """Every part in turn, replaced by every awkward value."""
    return (replaced(payload, path, value) for path in paths_in(payload) for value in AWKWARD)


def assert_read_or_refused(driver, payload):
    items = driver.items(payload)
    assert items
    for item in items:
        _assert_storable([item.key, item.sender])
        with suppress(Unreadable):
            event = driver.adapter.parse(driver.number, json.loads(json.dumps(item.body)))
            assert isinstance(event, Event)
            if not getattr(event, "failure", None):  # whose words are ours
                _assert_storable(asdict(event))


def _assert_storable(value):
    if isinstance(value, str):
        assert b"\x00" not in value.encode()
    elif isinstance(value, dict | list | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            _assert_storable(part)
