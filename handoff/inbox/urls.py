from django.urls import include, path

from handoff.inbox.views import (
    card,
    colleagues,
    commands,
    composer,
    consulting,
    files,
    pages,
    quote,
    searching,
    snoozing,
    sorting,
    starting,
    teamwork,
)

conversations = [
    path("", pages.page, name="index"),
    path("live/", pages.live, name="live"),
    path("rail/", pages.rail, name="rail"),
    path("<uuid:session_id>/", pages.page, name="conversation"),
    path("<uuid:session_id>/live/", pages.live, name="live"),
    path("<uuid:session_id>/take/", commands.take, name="take"),
    path("<uuid:session_id>/close/", commands.close, name="close"),
    path("<uuid:session_id>/force-close/", commands.force_close, name="force_close"),
    path("messages/<int:message_id>/resend/", commands.resend, name="resend"),
    path("messages/<int:message_id>/cancel/", commands.cancel, name="cancel"),
    path("messages/<int:message_id>/dismiss/", commands.dismiss, name="dismiss"),
    *colleagues.urlpatterns,
    *composer.urlpatterns,
    *snoozing.urlpatterns,
    *sorting.urlpatterns,
    *teamwork.urlpatterns,
    *card.urlpatterns,
    *quote.urlpatterns,
    *consulting.urlpatterns,
    *searching.urlpatterns,
    *starting.urlpatterns,
    *files.urlpatterns,
]
urlpatterns = [
    path("", include((conversations, "inbox"))),
    path("customers/", include("handoff.customers.urls")),
    path("drafts/", include("handoff.drafts.urls")),
    path("claims/", include("handoff.claims.urls")),
]
