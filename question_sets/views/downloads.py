from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from question_sets.imports.exporting import FOR_EXCEL, as_csv, as_text, as_zip
from question_sets.models import QuestionSet

CSV, TEXT = "text/csv; charset=utf-8", "text/plain; charset=utf-8"


def download(request: HttpRequest, question_set: QuestionSet) -> HttpResponse:
    if request.GET.get("format") == "csv":
        content, kind, ending = as_csv(question_set).encode(FOR_EXCEL), CSV, "csv"
    elif request.GET.get("format") == "zip":
        content, kind, ending = as_zip(question_set), "application/zip", "zip"
    else:
        content, kind, ending = as_text(question_set).encode(), TEXT, "txt"
    disposition = content_disposition_header(True, f"{question_set.slug}.{ending}")
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})
