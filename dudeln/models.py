"""A room's row holds its live state. The other models are the history of what was played."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from dudeln import codes


class Room(models.Model):
    code = models.CharField(_("code"), max_length=codes.LENGTH, unique=True)
    version = models.PositiveBigIntegerField(_("version"), default=0)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    active_at = models.DateTimeField(_("last active"))
    due_at = models.DateTimeField(_("next deadline"), null=True, db_index=True)
    own_list = models.ForeignKey(
        "question_sets.QuestionSet",
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("own list"),
    )
    state = models.TextField(_("state"))  # A `rules.state.State`, as JSON.

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("dudeln:room", args=[self.code])


class Player(models.Model):
    """Anyone who has been in the room, with or without a seat."""

    room = models.ForeignKey(
        Room, models.CASCADE, related_name="players", db_index=False, verbose_name=_("room")
    )
    number = models.PositiveIntegerField(_("number"))  # The member's id in the room's state.
    name = models.TextField(_("name"))  # Empty if they were removed.
    colour = models.PositiveSmallIntegerField(default=0, editable=False)
    character = models.CharField(max_length=20, default="", editable=False)
    browser = models.CharField(max_length=32, db_index=True, editable=False)
    is_bot = models.BooleanField(_("bot"))
    has_seat = models.BooleanField(_("holds a seat"))
    is_removed = models.BooleanField(_("removed"), default=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="player_in_room")]

    def __str__(self) -> str:
        return self.name


class Game(models.Model):
    room = models.ForeignKey(
        Room, models.CASCADE, related_name="games", db_index=False, verbose_name=_("room")
    )
    number = models.PositiveIntegerField(_("number"))
    set_name = models.TextField(_("question set"))
    variant = models.CharField(_("variant"), max_length=20, default="classic")
    target = models.PositiveSmallIntegerField(_("target"))
    started_at = models.DateTimeField(_("started"), auto_now_add=True)
    finished_at = models.DateTimeField(_("finished"), null=True)
    # Here and in a round, people are named by `Player.number`, since names can change.
    standings = models.JSONField(_("standings"), default=list)  # Player, place and score.
    attendees = models.JSONField(default=list, editable=False)  # Who may see its results.
    # The number of its last round that is in a `DailyCount`. None until the game itself is.
    counted_up_to = models.PositiveIntegerField(null=True, editable=False)

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="game_in_room")]

    def __str__(self) -> str:
        return f"{self.room}/{self.number}"


class Round(models.Model):
    """It keeps its own copy of the question, so that editing a set never changes a game."""

    game = models.ForeignKey(
        Game, models.CASCADE, related_name="rounds", db_index=False, verbose_name=_("game")
    )
    number = models.PositiveIntegerField(_("number"))
    question = models.TextField(_("question"))
    language = models.CharField(max_length=8, default="", editable=False)
    correct_answer = models.TextField(_("correct answer"))
    source = models.TextField(_("source"), default="")
    story = models.TextField(default="", editable=False)
    # Each as `cards.Illustration`. The second only if the truth was told.
    picture = models.JSONField(null=True, editable=False)
    truth_picture = models.JSONField(null=True, editable=False)
    card_id = models.BigIntegerField(default=0, editable=False)
    named = models.PositiveIntegerField(default=0, editable=False)  # Who is `{name}`.
    correct_option = models.PositiveSmallIntegerField(default=0, editable=False)
    truth_was_withheld = models.BooleanField(default=False, editable=False)  # During the vote.
    # In a crowd, each option with the number of voters who could pick it.
    offered = models.JSONField(null=True, editable=False)
    earnings = models.JSONField(_("points"), default=list)  # As `rules.game.Earning`.
    knew = models.JSONField(default=list, editable=False)  # Who typed the truth.
    players = models.JSONField(default=list, editable=False)  # Who sat at the table.
    audience = models.JSONField(default=list, editable=False)  # Each with their option, or 0.

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        # This also makes it impossible to score a round twice.
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="round_in_game")]

    def __str__(self) -> str:
        return f"{self.game}/{self.number}"


class Move(models.Model):
    round = models.ForeignKey(
        Round, models.CASCADE, related_name="%(class)ss", verbose_name=_("round")
    )
    option = models.PositiveSmallIntegerField(_("option"))

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.option)


class Answer(Move):
    # The house's options have none.
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", verbose_name=_("player")
    )
    text = models.TextField(_("text"))  # Empty if it was taken down.
    counts_as_true = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("answer")
        verbose_name_plural = _("answers")


class Vote(Move):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("player"))
    is_correct = models.BooleanField(_("correct"))

    class Meta:
        verbose_name = _("vote")
        verbose_name_plural = _("votes")


class DealtPicture(models.Model):
    """A picture that came up in a room, even if its round was skipped."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=60, db_index=True)
    description = models.TextField()
    question = models.TextField()
    was_shown = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["room", "name"], name="picture_in_room")]

    def __str__(self) -> str:
        return self.name


class Takedown(models.Model):
    """Words that a host has taken down. Only a report of their room shows them."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    excerpt = models.JSONField()  # As `storage.evidence.Excerpt`.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class DailyCount(models.Model):
    """What `storage.activity` has counted for one day in UTC. It outlives the rooms."""

    day = models.DateField(primary_key=True)
    games = models.PositiveIntegerField(_("games"), default=0)
    players = models.PositiveIntegerField(_("players"), default=0)
    rounds = models.PositiveIntegerField(_("rounds"), default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.day)


class RoomReport(models.Model):
    """Someone's complaint about their room. A dismissed one is deleted."""

    MAX_REASON_LENGTH = 300

    room = models.ForeignKey(Room, models.CASCADE, related_name="reports", db_index=False)
    reporter = models.CharField(max_length=32)  # As `Player.browser`.
    reporter_name = models.TextField()
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    quotes = models.JSONField()  # As `storage.evidence.Excerpt`.
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)  # When a moderator closed the room.
    closed_by = models.CharField(max_length=150, default="")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["room", "reporter", "reason"], name="room_report_once")
        ]

    def __str__(self) -> str:
        return self.reason
