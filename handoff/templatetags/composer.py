from django import template

from handoff import suggestions

register = template.Library()
register.simple_tag(suggestions.why_unavailable, name="why_no_suggestions")
