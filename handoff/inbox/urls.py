from django.urls import include, path

from handoff.inbox import (
    commands,
    composing,
    correcting,
    files,
    registering,
    searching,
    teamwork,
    templating,
    uploading,
    views,
)

conversations = [
    path("", views.page, name="index"),
    path("live/", views.live, name="live"),
    path("rail/", views.rail, name="rail"),
    path("<uuid:session_id>/", views.page, name="conversation"),
    path("<uuid:session_id>/live/", views.live, name="live"),
    path("<uuid:session_id>/take/", commands.take, name="take"),
    path("<uuid:session_id>/reply/", commands.reply, name="reply"),
    path("<uuid:session_id>/close/", commands.close, name="close"),
    path("<uuid:session_id>/force-close/", commands.force_close, name="force_close"),
    path("messages/<int:message_id>/resend/", commands.resend, name="resend"),
    path("messages/<int:message_id>/dismiss/", commands.dismiss, name="dismiss"),
    *composing.urlpatterns,
    *teamwork.urlpatterns,
    *correcting.urlpatterns,
    *registering.urlpatterns,
    *searching.urlpatterns,
    *files.urlpatterns,
    *uploading.urlpatterns,
    *templating.urlpatterns,
]
urlpatterns = [
    path("", include((conversations, "inbox"))),
    path("drafts/", include("handoff.drafts.urls")),
    path("claims/", include("handoff.claims.urls")),
]
