import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from question_sets.imports.reading.results import Shape
from question_sets.models.sets import QuestionSet


class Key(models.Model):
    """Whoever has the key owns the list. There are no accounts."""

    key_hash = models.CharField(max_length=64, unique=True)
    question_set = models.OneToOneField(QuestionSet, models.CASCADE)

    def __str__(self) -> str:
        return str(self.question_set)


class Upload(models.Model):
    """The file that a private list was read from, and where the list is to go."""

    # None once the list is imported. The row stays, to lead a second click or Back to the target.
    question_set = models.OneToOneField(QuestionSet, models.SET_NULL, null=True)
    target = models.ForeignKey(QuestionSet, models.CASCADE, null=True, related_name="uploads")
    replaces = models.BooleanField(default=True)
    # The admin who uploaded it. Otherwise it belongs to the owner of the list or of the target.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # Compressed, and kept so that it can be read again with other columns.
    file = models.BinaryField(default=b"")
    found = models.JSONField(default=dict)
    # If the file came in a zip: `pictures.unpacking.Source.names`.
    picture_names = models.JSONField(null=True)

    def __str__(self) -> str:
        return str(self.question_set or self.target)

    def get_absolute_url(self) -> str:
        return reverse("question_sets:upload", args=[self.pk])

    @property
    def is_import(self) -> bool:
        """Whether the list is only on its way into a set."""
        return bool(self.target_id or self.user_id)

    @property
    def proposes(self) -> bool:
        """What an author uploads to an approved set waits for a moderator."""
        return bool(self.target and self.target.is_approved and not self.user_id)

    @property
    def shape(self) -> Shape:
        return msgspec.convert(self.found, Shape, str_keys=True)

    @shape.setter
    def shape(self, shape: Shape) -> None:
        self.found = msgspec.to_builtins(shape, str_keys=True)
