from django.urls import path, re_path

from handoff.api import base, records, sac, sales, sessions, teamwork, templating

urlpatterns = [
    path("sessions/", sessions.SessionList.as_view()),
    path("sessions/<uuid:id>/", sessions.SessionDetail.as_view()),
    path("sessions/<uuid:id>/transitions/", sessions.Transitions.as_view()),
    path("sessions/<uuid:id>/messages/", sessions.Messages.as_view()),
    path("sessions/<uuid:id>/templates/", templating.Templates.as_view()),
    path("sessions/<uuid:id>/template/", templating.SendTemplate.as_view()),
    path("sessions/<uuid:id>/takeover/", sessions.Takeover.as_view()),
    path("sessions/<uuid:id>/close/", sessions.Close.as_view()),
    path("sessions/<uuid:id>/force-close/", sessions.ForceClose.as_view()),
    path("sessions/take-next/", teamwork.TakeNext.as_view()),
    path("sessions/bulk-close/", teamwork.BulkClose.as_view()),
    path("sessions/<uuid:id>/transfer/", teamwork.Transfer.as_view()),
    path("sessions/<uuid:id>/take-and-close/", teamwork.TakeAndClose.as_view()),
    path("sessions/<uuid:id>/write-first/", teamwork.WriteFirst.as_view()),
    path("sessions/<uuid:id>/never-bot/", teamwork.NeverBot.as_view()),
    path("sessions/<uuid:id>/register/", sales.Register.as_view()),
    path("sessions/<uuid:id>/sales/", sales.SalesRecords.as_view()),
    path("sessions/<uuid:id>/sales/<slug:target>/retry/", sales.Retry.as_view()),
    path("messages/<int:id>/resend/", sessions.Resend.as_view()),
    path("messages/<int:id>/dismiss-problem/", sessions.DismissProblem.as_view()),
    path("out-of-portfolio/", records.OutOfPortfolio.as_view()),
    path("sac/drafts/", sac.DraftList.as_view()),
    path("sac/drafts/<int:id>/", sac.DraftDetail.as_view()),
    path("sac/drafts/<int:id>/send/", sac.SendDraft.as_view()),
    path("sac/drafts/<int:id>/discard/", sac.DiscardDraft.as_view()),
    path("sac/claims/", sac.ClaimList.as_view()),
    path("sac/claims/<int:id>/actions/", sac.ActOnClaim.as_view()),
    path("audit/", records.Audit.as_view()),
    path("schema/", base.Schema.as_view(), name="api-schema"),
    re_path("", base.UnknownRoute.as_view()),  # last: it matches everything
]
