"""The editor's form loses nothing."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hacktable.library import scenarios, writer
from tests import makers
from tests.live import ANYONE, JSON, forms_in
from tests.web.scenes import DUEL, JOB

typed = st.text(st.sampled_from("ab \"'<>&#\\\n金é😀={}"), max_size=12)


def editor(server, toml):
    link = f"{server.lobby}library/{server.shelve(toml)}/"
    return link, forms_in(ANYONE.get(link).text)[1].fields


def as_typed(fields):
    return {path: value for path, value in fields.items() if path.startswith(".")}


def saved_as_toml(link, fields):
    assert "mistake" not in ANYONE.post(link, data=fields, headers=JSON).json()["side"]
    return ANYONE.get(f"{link}scenario.toml").text


def assert_round_trip(server, scenario):
    link, fields = editor(server, writer.to_toml(writer.to_data(scenario)))
    toml = saved_as_toml(link, fields)
    assert scenarios.loads(toml) == scenario
    assert as_typed(editor(server, toml)[1]) == as_typed(fields)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    make=st.sampled_from([makers.random_job, makers.random_conflict]),
    seed=st.integers(0, 9999),
    title=typed,
    hook=typed,
)
def test_editor_to_toml_to_editor_gives_the_same_scenario(server, make, seed, title, hook):
    data = writer.to_data(make(Random(seed))) | {"title": f"A {title}", "hook": hook}
    assert_round_trip(server, scenarios.build(data))


@pytest.mark.parametrize("name", scenarios.bundled())
def test_a_bundled_scenario_goes_through_the_editor_whole(server, name):
    assert_round_trip(server, scenarios.load(name))


def test_a_draft_with_mistakes_is_kept_as_typed_through_a_restart(own_server):
    server = own_server()
    link, fields = editor(server, DUEL)
    fields |= {".hackers.0.skills.0.0": "Intrusoin", ".target.stress": "lots", ".title": ""}
    side = ANYONE.post(link, data=fields, headers=JSON).json()["side"]
    assert "2 mistakes" in side
    assert "Did you mean “Intrusion”" in side
    server.restart()
    assert as_typed(forms_in(ANYONE.get(link).text)[1].fields) == as_typed(fields)
    assert "has mistakes" in ANYONE.get(server.lobby).text
    assert (
        ANYONE.post(server.lobby, data={"do": "play", "source": link.split("/")[-2]}).status_code
        == 400
    )


def test_entries_are_added_and_removed(server):
    link, fields = editor(server, JOB)
    for edit in ("add .challenges", "remove .challenges.0", "add .challenges.1.stats"):
        reply = ANYONE.post(link, data=fields | {"edit": edit}, headers=JSON).json()
        fields = forms_in(f"<form>{reply['fields']}")[0].fields | {"tab": fields["tab"]}
    challenges = scenarios.loads(saved_as_toml(link, fields)).challenges
    assert [(c.name, c.stats) for c in challenges] == [
        ("Inner door", ("scan",)),
        ("Challenge 1", ("exploit",)),
    ]


def test_a_deleted_scenario_and_a_deleted_table_are_gone(server):
    id = server.shelve(JOB)
    gm = server.table(id)
    ANYONE.post(server.lobby, data={"do": "delete-scenario", "source": id})
    assert gm.get().status_code == 200
    ANYONE.post(server.lobby, data={"do": "delete-table", "table": gm.link.split("/")[-2][:8]})
    assert gm.get().status_code == 404
    assert id not in ANYONE.get(server.lobby).text


def test_a_second_tab_cannot_overwrite_what_it_has_not_seen(server):
    link, first = editor(server, JOB)
    second = forms_in(ANYONE.get(link).text)[1].fields
    for hook in ("Once", "Once upon a time"):
        assert ANYONE.post(link, data=first | {".hook": hook}).status_code == 200
    assert ANYONE.post(link, data=second | {".title": "Mine"}).status_code == 409
    assert "Once upon a time" in ANYONE.get(link).text
