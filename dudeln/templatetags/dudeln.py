"""What the pages around a room share with its regions."""

from collections.abc import Sequence

from django import template
from django.utils.safestring import SafeString

from dudeln.display import markup, wording
from question_sets.models import Kind

register = template.Library()
register.simple_tag(markup.icon)
register.simple_tag(markup.success)
register.simple_tag(wording.commands)
register.filter(markup.chip)
register.filter(markup.chips)
register.filter(markup.names)


@register.filter
def all_names(people: Sequence[object]) -> SafeString:
    return markup.names(people, most=len(people))


@register.filter
def kind_name(kind: str) -> str:
    return str(Kind(kind).label)
