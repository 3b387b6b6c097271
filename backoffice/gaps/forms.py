from django import forms
from django.utils.translation import gettext_lazy as _

from backoffice.gaps.proposing import MAX_TITLE, REMOVED

MAX_CONTENT = 20_000


def _without_blanks(text: str) -> None:
    if REMOVED in text:
        message = _("Rewrite or delete each %(mark)s: customers would read it.")
        raise forms.ValidationError(message, params={"mark": REMOVED})


class ArticleForm(forms.Form):
    title = forms.CharField(
        label=_("Title"),
        max_length=MAX_TITLE,
        validators=[_without_blanks],
        help_text=_("The subject or the question, in the words that customers use."),
    )
    content = forms.CharField(
        label=_("Answer"),
        max_length=MAX_CONTENT,
        validators=[_without_blanks],
        widget=forms.Textarea({"rows": 10}),
        help_text=_("Keep only what holds for every customer."),
    )
