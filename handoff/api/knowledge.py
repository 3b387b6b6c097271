from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from agents.knowledge.search import Found, find
from handoff.api.base import Output, Route, answers

MOST = 20


class FoundSerializer(Output[Found]):
    text = serializers.CharField(help_text="Under its heading. “[…]” marks a cut.")
    title = serializers.CharField()
    source = serializers.CharField(help_text="The file's name, or the article's code.")  # type: ignore[assignment]
    page = serializers.IntegerField(allow_null=True, help_text="Only a PDF has pages.")
    internal = serializers.BooleanField(help_text="For operators only.")


class SearchResultsSerializer(Output[dict[str, object]]):
    next = serializers.URLField(allow_null=True, help_text="Always null: there is one page.")
    results = FoundSerializer(many=True)


class Search(Route):
    serializer_class = SearchResultsSerializer

    @extend_schema(
        parameters=[OpenApiParameter("q", required=True, description="A question, or some words.")],
        responses=answers(SearchResultsSerializer),
    )
    def get(self, request: Request) -> Response:
        """The passages of documents and articles that answer a question, best first."""
        query = request.query_params.get("q", "")
        found = find(query, internal=True, limit=MOST, articles=True)
        return self.one({"next": None, "results": found})
