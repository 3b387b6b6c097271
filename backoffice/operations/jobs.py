"""What each kind of job does, in words, for the admin and the operations page."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from core.admin.records import JobAdmin
from core.admin_base.wording import worded_column, worded_filter
from core.models import Job

_NOTIFYING = (
    "notification.handoff",
    "notification.closing",
    "notification.transfer",
    "notification.mention",
    "notification.number",
    "notification.draft",
    "notification.claim",
    "notification.failed_send",
    "notification.claim_action",
    "notification.declined_offer",
    "notification.unreadable_store",
    "notification.backlog",
    "notification.disconnection",
    "notification.digest",
    "sac.announce_backlog",
)
KINDS = {
    **dict.fromkeys(_NOTIFYING, _("Preparing a notification")),
    "whatsapp.send": _("Sending a WhatsApp reply"),
    "whatsapp.announce": _("Sending another program's message"),
    "whatsapp.fetch_media": _("Downloading a customer's file"),
    "whatsapp.sync_templates": _("Reading a number's templates"),
    "whatsapp.retest": _("Testing a troubled number"),
    "conversations.summarize": _("Summing up a conversation"),
    "conversations.transcribe": _("Transcribing a voice note"),
    "handoff.assign": _("Assigning conversations in turn"),
    "sales.send": _("Sending a lead to the CRM or ERP"),
    "notification.webhook": _("Delivering a webhook"),
    "notification.email": _("E-mailing the team"),
    "notification.digest_email": _("E-mailing the team"),
    "password_reset.email": _("E-mailing a password link"),
    "knowledge.read": _("Reading a document"),
    "knowledge.embed": _("Preparing a document for search by meaning"),
    "knowledge.purge": _("Removing a document"),
    "contacts.import": _("Importing a file of customers"),
    "evaluation.play": _("Playing a test case"),
    "privacy.delete_files": _("Deleting erased files"),
    "privacy.delete_late_traces": _("Finishing an erasure"),
    "privacy.compact": _("Finishing an erasure"),
    "sac.question": _("Reading a buyer's question"),
    "sac.answer": _("Publishing an automatic answer"),
    "sac.message": _("Reading a post-sale message"),
    "sac.thread": _("Reading a post-sale message"),
    "sac.moderation": _("Checking a reply's moderation"),
    "sac.send_draft": _("Sending a reply on Mercado Livre"),
    "sac.claim": _("Reading a claim"),
    "sac.claim_advice": _("Advising on a claim"),
    "sac.claim_action": _("Acting on a claim"),
    "sac.poll_questions": _("Polling Mercado Livre"),
    "sac.poll_threads": _("Polling Mercado Livre"),
    "sac.poll_claims": _("Polling Mercado Livre"),
}

admin.site.unregister(Job)


@admin.register(Job)
class WordedJobAdmin(JobAdmin):
    list_display = [
        worded_column("kind", _("kind"), KINDS),
        "status",
        "provider",
        "attempts",
        "error",
        "created_at",
    ]
    list_filter = ["status", worded_filter("kind", _("kind"), KINDS)]
