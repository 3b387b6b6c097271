import pytest
from django.urls import reverse

from agents.models import Trace
from backoffice.evaluation.case_files import read_cases
from backoffice.evaluation.cases import import_cases, spec_of
from backoffice.models import Case, Run, Trial
from backoffice.privacy.erasing import erase_contact
from core.models import Job
from tests.support.company import set_policy
from tests.support.providers import says

INDEX = "/studio/tests/"
POLL = 'hx-select="#run"'
CASES = """
- name: tudo
  tags: [a, b]
  start: {state: CONFIRM, service: Banner, cadastral_data: {cep: 01310100}}
  messages: ["linha 1\\nlinha 2", <b>sim</b>]
  expect:
    state: [CONFIRM, HANDOFF_PENDING]
    handoff_reason: null
    confirmed: false
    service: Banner
    cadastral_data: {cep: [01310100, null], email: null}
    never_says: ["9,90"]
- {name: saudação, messages: [Oi], expect: {state: OUT_OF_SCOPE}}
"""


@pytest.fixture(autouse=True)
def _in_english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture
def supervisor(client, company, providers, worker, sofia):
    import_cases(read_cases(CASES))
    providers.script(triagem=says(1), coleta=says(2))
    client.force_login(sofia)
    return client


def shown(response):
    return {field.name: field.value() or "" for field in response.context["form"]}


def filled(response):
    return {name: value for name, value in shown(response).items() if value}


def test_it_runs_in_the_background_one_trial_at_a_time(supervisor, work):
    page = supervisor.post(INDEX, {"k": 2}, follow=True)
    assert "0 of 4 trials played" in page.text
    assert POLL in page.text
    assert [job.provider for job in Job.objects.all()] == ["evaluation"]
    assert "A run is in progress" in supervisor.post(INDEX, {"k": 1}).text

    work()
    run = Run.objects.get()
    page = supervisor.get(run.get_absolute_url())
    assert run.status == "done"
    assert POLL not in page.text
    assert "Final state: expected “Out of scope”, got “Triage”." in page.text
    transcript = supervisor.get(reverse("evaluation:trials", args=[run.pk, 0])).text
    assert "linha 2" in transcript
    assert "<b>sim" not in transcript


def test_it_resumes_a_cancelled_run_without_repeating_a_trial(supervisor, providers, work):
    url = supervisor.post(INDEX, {"k": 2}).url

    def cancel_meanwhile(request):
        Run.objects.update(status="stopped")
        providers.script(triagem=says(1))
        return says(1)

    supervisor.post(f"{url}cancel/")
    work()
    assert not providers.model_calls()

    providers.script(triagem=cancel_meanwhile)
    supervisor.post(f"{url}resume/")
    work()
    assert "3 of 4 trials played" in supervisor.get(url).text
    supervisor.post(f"{url}resume/")
    work()
    assert (Run.objects.get().status, len(providers.model_calls("triagem"))) == ("done", 2)


def test_it_survives_a_lost_broker(supervisor, worker):
    supervisor.post(INDEX, {"k": 1})
    worker.lose_everything()
    worker.wait(5)
    assert Run.objects.get().status == "done"


def test_it_stops_a_run_whose_prompts_changed(supervisor, providers, work):
    url = supervisor.post(INDEX, {"k": 1}).url
    set_policy(name="Outra Gráfica")
    work()
    assert "Start a new run" in supervisor.get(url).text
    assert not providers.model_calls()


def test_it_saves_an_untouched_form_as_it_was(supervisor):
    case = Case.objects.get(name="tudo")
    url = case.get_absolute_url()
    assert supervisor.post(url, shown(supervisor.get(url))).status_code == 302
    assert spec_of(Case.objects.get(pk=case.pk)) == spec_of(case)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"name": "saudação"}, "Another case has this name"),
        ({"start": "state: HUMAN"}, "start.state"),
        ({"start": "a: ["}, "Not valid YAML"),
        ({"cadastral_data": "email"}, "key: value”."),
    ],
)
def test_it_refuses_a_bad_case_and_keeps_what_was_typed(supervisor, change, problem):
    page = supervisor.post(f"{INDEX}cases/new/", {"name": "x", "messages": "Bom dia!"} | change)
    assert page.status_code == 400
    assert problem in page.text
    assert "Bom dia!" in page.text


def test_it_deactivates_and_deletes_and_runs_keep_their_copy(supervisor, work):
    first, second = Case.objects.all()
    supervisor.post(f"{first.get_absolute_url()}deactivate/")
    url = supervisor.post(INDEX, {"k": 1}).url
    supervisor.post(f"{second.get_absolute_url()}delete/")
    work()
    assert [case.name for case in supervisor.get(url).context["cases"]] == ["saudação"]
    assert "no case to run" in supervisor.post(INDEX, {"k": 1}).text


def test_it_saves_a_conversation_once_a_person_has_checked_it(supervisor, customer):
    customer.ask("Uma pessoa, por favor: maria.real@empresa.com.br", triagem=says(3))
    url = reverse("evaluation:from_conversation", args=[customer.session.pk])
    assert url in supervisor.get(reverse("inbox:conversation", args=[customer.session.pk])).text
    form = shown(supervisor.get(url))
    assert supervisor.post(url, form).status_code == 400
    assert supervisor.post(url, form | {"checked": "on"}).status_code == 302
    case = Case.objects.last()
    assert case.expect["handoff_reason"] == ["pedido_cliente"]
    assert case.customer == customer.session.contact
    assert "Uma pessoa" in case.messages[0]
    assert "maria.real" not in case.messages[0]


def test_it_is_closed_to_operators(supervisor, ana):
    supervisor.force_login(ana)
    case = Case.objects.first().get_absolute_url()
    for url in (INDEX, case, f"{case}delete/", f"{INDEX}runs/1/", f"{INDEX}runs/1/cancel/"):
        assert supervisor.post(url, {"k": 1}).status_code == 403


def test_it_refuses_a_stale_case_and_keeps_what_was_typed(supervisor):
    url = Case.objects.get(name="saudação").get_absolute_url()
    form = filled(supervisor.get(url))
    supervisor.post(url, form | {"messages": "Boa tarde"})
    page = supervisor.post(url, form | {"tags": "minha"})
    assert Case.objects.get(name="saudação").messages == ["Boa tarde"]
    assert "Someone changed this case" in page.text
    assert shown(page)["tags"] == "minha"
    assert supervisor.post(url, filled(page)).status_code == 302


def test_it_leaves_no_word_of_a_run_once_its_customer_is_erased(
    supervisor, customer, providers, work
):
    customer.ask("Sou a Zuleica", triagem=says(1))
    Case.objects.update(customer=customer.session.contact)
    providers.script(triagem=says(1, "Olá, Zuleica!"))
    supervisor.post(INDEX, {"k": 1})
    work()
    assert "Zuleica" in str(Trial.objects.values())

    erase_contact(customer.session.contact, actor=None)
    assert Trace.objects.filter(subject="evaluation", input_tokens__gt=0).exists()
    assert "Zuleica" not in str([*Trace.objects.values(), *Trial.objects.values()])
