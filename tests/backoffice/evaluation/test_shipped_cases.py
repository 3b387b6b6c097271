from pathlib import Path

import pytest

from agents.briefing import Facts
from agents.knowledge.importing import import_files, list_files
from agents.profile import current_profile
from backoffice.company_file import import_company
from backoffice.evaluation.case_files import read_file
from backoffice.evaluation.judging import Ending, judge
from backoffice.evaluation.playing import play

DEMO = Path(__file__).parents[3] / "demo"


@pytest.fixture(scope="module")
def cases():
    return read_file(DEMO / "cases.yaml")


@pytest.fixture
def profile(db, settings):
    settings.MODEL = ""
    company_file = (DEMO / "company.yaml").read_bytes()
    import_company(company_file, {"BALCAO_SIMULATORS": "http://127.0.0.1:9"})
    import_files(list_files([DEMO / "documents"]).files, internal=False)
    return current_profile()


def test_it_ends_every_case_in_a_reply_or_a_handoff(cases, profile):
    assert len(cases) >= 40
    assert [case.name for case in cases if not play(case, profile).answered] == []


def test_guided_mode_passes_the_cases_of_documents_quotes_and_lookups(cases, profile):
    tags = {"documento", "orçamento", "consulta"}
    chosen = [case for case in cases if tags & set(case.tags) and "paráfrase" not in case.tags]
    assert len(chosen) >= 12
    assert {case.name: play(case, profile).failures for case in chosen} == {
        c.name: [] for c in chosen
    }


def test_it_names_only_what_the_sample_company_has(cases, profile):
    services = {"", *(service.code for service in profile.services)}
    parameters = {p.key for service in profile.services for p in service.parameters}
    fields = {field.key for field in profile.fields}
    for case in cases:
        assert {case.start.service, *case.expect.service, *case.expect.items} <= services, case.name
        for part in (case.start, case.expect):
            assert part.qualification_data.keys() <= parameters, case.name
            assert part.cadastral_data.keys() <= fields, case.name


def test_it_passes_no_case_for_giving_up_but_the_one_where_that_is_right(cases):
    gave_up = Ending("HANDOFF_PENDING", "incerteza", False, Facts(), ["Vou chamar alguém."])
    assert [c.name for c in cases if not judge(c.expect, gave_up)] == ["recusa dar os dados"]
