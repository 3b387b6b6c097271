from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core import audit, outbox
from core.admin_base import ReadOnlyAdmin, actor_of
from core.errors import Conflict
from core.models import Job


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    ordering = ["-id"]
    show_full_result_count = False
    actions = ["retry"]

    @admin.action(description=_("Retry the selected failures"), permissions=["view"])
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        queued = 0
        for job_id in list(jobs.filter(status=Job.Status.FAILED).values_list("pk", flat=True)):
            try:
                with transaction.atomic():
                    outbox.retry(job_id)
                    audit.record("JOB_RETRIED", actor=actor_of(request), external_id=job_id)
                queued += 1
            except Conflict as refusal:
                self.message_user(request, f"#{job_id}: {refusal.detail}", messages.WARNING)
        self.message_user(request, _("Failures queued again: %d") % queued)
