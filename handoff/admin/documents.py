"""The company's documents: sending them, their passages, and what a question would find."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from agents.knowledge import storing, uploads
from agents.knowledge.reading import MAX_BYTES, MAX_PAGES, SUFFIXES, limits
from agents.knowledge.search import find
from agents.models.knowledge import Document
from agents.profile import invalidate_profile
from core.admin_base import RoleAdmin, actor_of
from core.errors import Invalid
from core.models import Role
from core.text import fold

PASSAGES_ON_A_PAGE = 50
RESULTS = 10


class UploadForm(forms.Form):
    internal = forms.TypedChoiceField(
        label=_("Who may read it?"),
        choices=Document.AUDIENCES,
        coerce=lambda choice: choice == "True",
        widget=forms.RadioSelect,
        error_messages={"required": _("Say who may read it.")},
    )

    def clean(self) -> None:
        self.sent = self.files.getlist("files") if self.files else []
        if not self.sent:
            raise ValidationError(_("Choose a file."))
        if len({fold(str(file.name)) for file in self.sent}) < len(self.sent):
            raise ValidationError(_("Two of the files have the same name. Rename one of them."))
        for file in self.sent:
            try:
                limits.check_size(file.size or 0)
            except Invalid as refusal:
                self.add_error(None, f"{file.name}: {refusal.detail}")


@admin.register(Document)
class DocumentAdmin(RoleAdmin):
    view_role = add_role = change_role = delete_role = Role.SUPERVISOR
    list_display = ["name", "state", "audience", "created_at"]
    list_filter = ["internal"]
    search_fields = ["name", "title"]
    fields = ["name", "title", "state", "created_at", "internal"]
    readonly_fields = ["name", "title", "state", "created_at"]
    radio_fields = {"internal": admin.VERTICAL}
    list_before_template: Any = "admin/agents/document/ask.html"
    change_form_outer_after_template: Any = "admin/agents/document/passages.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Document]:
        return Document.objects.exclude(status=Document.Status.DISCARDED)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("ask/", view(self.ask), name="agents_document_ask"),
            path("<int:id>/state/", view(self.poll), name="agents_document_state"),
            path("<int:id>/file/", view(self.download), name="agents_document_file"),
            *super().get_urls(),
        ]

    @admin.display(description=_("status"), ordering="status")
    def state(self, document: Document) -> str:
        versions = Document.objects.filter(key=document.key, status=Document.Status.READY)
        earlier = document.status != Document.Status.READY and versions.exists()
        context = {"document": document, "earlier": earlier}
        return render_to_string("admin/agents/document/state.html", context)

    @admin.display(description=_("who may read it"), ordering="internal")
    def audience(self, document: Document) -> str:
        return document.get_internal_display()

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if not form.is_valid():
            facts = {"accept": ",".join(SUFFIXES), "bytes": MAX_BYTES, "pages": MAX_PAGES}
            return self._page(request, "upload", _("Send documents"), form=form, **facts)
        for file in form.sent:
            internal = form.cleaned_data["internal"]
            uploads.upload(str(file.name), file, internal=internal, actor=actor_of(request))  # type: ignore[arg-type]
        self.message_user(request, _("Received. You may leave this page while it is read."))
        return redirect("admin:agents_document_changelist")

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        passages = context["original"].passages.order_by("position").defer("stems")
        context["passages"] = Paginator(passages, PASSAGES_ON_A_PAGE).get_page(request.GET.get("p"))
        context["show_save_and_add_another"] = False
        return super().render_change_form(request, context, *args, **kw)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        # Withheld in every version, or one that is still being read would make it public again.
        versions = Q(key=obj.key) if obj.internal else Q(pk=obj.pk)
        Document.objects.filter(versions).update(internal=obj.internal, embedded_with="")
        invalidate_profile()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would load and list every passage."""
        return [str(document) for document in objs], {_("documents"): len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Document) -> None:
        storing.discard(Document.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Document]) -> None:
        storing.discard(queryset)

    def ask(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        question, internal = request.GET.get("question", ""), "operator" in request.GET
        found = find(question, internal=internal, limit=RESULTS, articles=True)
        context = {"question": question, "as_operator": internal, "found": found}
        return self._page(request, "found", _("What would a question find?"), **context)

    def poll(self, request: HttpRequest, id: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        document = Document.objects.filter(pk=id).first()
        return HttpResponse(self.state(document) if document else "")

    def download(self, request: HttpRequest, id: int) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        document = get_object_or_404(self.get_queryset(request).exclude(file=""), pk=id)
        try:
            return FileResponse(document.file.open(), as_attachment=True, filename=document.name)
        except FileNotFoundError:
            raise Http404 from None

    def _page(self, request: HttpRequest, name: str, title: object, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"title": title, "opts": self.opts}
        return render(request, f"admin/agents/document/{name}.html", context)
