"""The control that makes a simulated provider misbehave."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from demo.simulators import mishaps
from demo.simulators.mishaps import Mishap, Provider
from handoff.guards import in_words


class MishapForm(forms.Form):
    code = forms.IntegerField(required=False, min_value=1, max_value=9_999_999)
    seconds = forms.IntegerField(required=False, min_value=0, max_value=mishaps.LONGEST_HANG)
    times = forms.IntegerField(required=False, min_value=1, max_value=1000)

    def __init__(self, request: HttpRequest, provider: str) -> None:
        super().__init__(request.POST)
        choices = [(kind.value, kind.label) for kind in mishaps.OFFERED[provider]]
        self.fields["kind"] = forms.ChoiceField(required=False, choices=choices)  # none: behave


@require_http_methods(["GET", "POST"])
@never_cache
def control(request: HttpRequest, provider: str) -> HttpResponse:
    if provider not in Provider.values:
        raise Http404
    if request.method == "POST":
        form = MishapForm(request, provider)
        if not form.is_valid():
            name, errors = next(iter(form.errors.items()))
            return in_words(f"{name}: {errors[0]}", 400)
        if form.cleaned_data["kind"]:
            given = {name: value for name, value in form.cleaned_data.items() if value is not None}
            Mishap(provider=provider, **given).save()
        else:
            mishaps.call_off(provider)
    context = {
        "provider": Provider(provider),
        "kinds": mishaps.OFFERED[provider],
        "mishap": Mishap.objects.filter(provider=provider).first(),
    }
    return render(request, "demo/mishap.html", context)
