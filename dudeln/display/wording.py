"""The words for what the rules have to say."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import get_language, gettext, ngettext_lazy, pgettext
from django.utils.translation import gettext_lazy as _

from dudeln.rules.game import Undone, Why
from dudeln.rules.notices import Announcement, Notice, Topic
from dudeln.rules.settings import CHOICES, SWITCH, Choice, Settings

MESSAGES = {
    Topic.ALREADY_JOINED: _("You are already in this room."),
    Topic.ANSWER_LENGTH: _("An answer must have 1 to %(maximum)s characters."),
    Topic.BOT_CANNOT: _("That only works for people, not for bots."),
    Topic.CHAT_LENGTH: _("A message must have 1 to %(maximum)s characters."),
    Topic.CLOSED: _("This room has been closed"),
    Topic.DISK_FULL: _("The server’s disk is full. Tell whoever runs this site."),
    Topic.FOUND_TRUTH: _("That is the right answer! Keep it to yourself, and write a bluff."),
    Topic.GAME_RUNNING: _("That will have to wait until this game is over."),
    Topic.CHARACTER_TAKEN: _("Someone else has that character."),
    Topic.CHAT_OFF: _("The host has switched the chat off."),
    Topic.HIDDEN_OPTION: _("The host has hidden that answer."),
    Topic.HOST_SAID_NO: _("The host said no. You can ask again in %(minutes)s min."),
    Topic.NOT_YOUR_CHOICE: _("Someone else chooses this time."),
    Topic.VOTE_FIRST: _("Pick an answer first."),
    Topic.NOT_FOR_STAND_IN: _("You are only standing in for the host, so you cannot do that."),
    Topic.PRESENTER_ONLY: _("That is for rooms with a presenter."),
    Topic.PRESENTER_STAYS: _("Nobody can take over from a presenter."),
    Topic.RUDE: _("The word filter is on. Please try something else."),
    Topic.HOST_ONLY: _("Only the host can do that."),
    Topic.LOCKED: _("The host has locked this room."),
    Topic.MALFORMED: _("That request was not understood. Reload the page and try again."),
    Topic.MORE_TIME: _("The site was down, so everyone has more time. Finish your answer."),
    Topic.NAME_CLAIMABLE: _("“%(name)s” is already here. Choose another name, unless that is you."),
    Topic.NAME_LENGTH: _("A name must have 1 to %(maximum)s characters."),
    Topic.NAME_TAKEN: _("The name “%(name)s” is taken. Choose another."),
    Topic.NEEDS_COOKIES: _("Your seat is kept in a cookie. Allow cookies and reload the page."),
    Topic.NO_BLUFF: _("This set has no bluff to offer. You are on your own!"),
    Topic.NO_GAME: _("No game is being played."),
    Topic.NO_SEAT: _("All seats are taken."),
    Topic.NO_SUCH_OPTION: _("There is no such answer."),
    Topic.NO_SUCH_PERSON: _("That person is not here."),
    Topic.NOT_JOINED: _("Join the room first."),
    Topic.NOT_STORED: _("That could not be saved. Try again in a moment."),
    Topic.NOTHING_TO_DO: _("That would change nothing."),
    Topic.OWN_OPTION: _("That is your own answer."),
    Topic.PAUSED: _("The game is paused."),
    Topic.PLAYERS_ONLY: _("Only players can do that, and you are watching."),
    Topic.REMOVED: _("The host has removed you from this room."),
    Topic.ROOM_FULL: _("This room is full."),
    Topic.SETS_GONE: _("No longer available: %(sets)s. Choose the question sets again."),
    Topic.SET_UNAVAILABLE: _("That question set is not available. Choose another."),
    Topic.STALE: _("Too late: the game has moved on."),
    Topic.TOO_FAST: _("Not so fast! Wait a few seconds."),
    Topic.TOO_FEW_PLAYERS: _("A game needs %(minimum)s players. Invite someone, or add a bot."),
    Topic.UNKNOWN_SET: _("Which set do you mean? Choose from: %(sets)s"),
    Topic.WAIT_FOR_HOST: _("A game is being played. The host can let you in."),
    Topic.WRONG_COMMAND: _("There is no such command. Try these:\n%(commands)s"),
    Topic.WRONG_VALUE: _("%(option)s: type one of these: %(values)s"),
    Topic.BLUFF: _("Here is a bluff. Change it if you like, then submit it."),
    Topic.HELP: _("Commands:\n%(commands)s"),
    Topic.REPORTED: _("Thank you. A moderator will look at this question."),
    Topic.SETS: _("Question sets: %(sets)s"),
    Topic.OPTION_SET: "%(options)s",
    Topic.SETTINGS: "%(options)s",
}

BULLETINS = {
    Announcement.CHAT_OFF: MESSAGES[Topic.CHAT_OFF],
    Announcement.CHAT_ON: _("The chat is on again."),
    Announcement.COUNTED: _("The host counts a bluff as true. The round is scored again."),
    Announcement.COUNT_TAKEN_BACK: _("That bluff is a bluff after all. The round is scored again."),
    Announcement.HIDDEN: _("The host has hidden an answer."),
    Announcement.LOCKED: MESSAGES[Topic.LOCKED],
    Announcement.NEW_HOST: _("%(name)s is the host now."),
    Announcement.REPLACED: _("Nobody wrote the truth, so here is another question."),
    Announcement.SKIPPED: _("The host has skipped that question. Here is another."),
    Announcement.STAND_IN: _("%(name)s is standing in for the host."),
    Announcement.SWAPPED: _("%(name)s has swapped the question."),
    Announcement.STILL_HOST: _("%(name)s stays the host."),
    Announcement.UNLOCKED: _("The room is open again."),
}

CHARACTERS = {
    "fox": _("Fox"),
    "owl": _("Owl"),
    "frog": _("Frog"),
    "cat": _("Cat"),
    "pig": _("Pig"),
    "bear": _("Bear"),
    "rabbit": _("Rabbit"),
    "walrus": _("Walrus"),
    "octopus": _("Octopus"),
    "duck": _("Duck"),
    "hedgehog": _("Hedgehog"),
    "llama": _("Llama"),
    "ghost": _("Ghost"),
    "mushroom": _("Mushroom"),
    "pretzel": _("Pretzel"),
    "robot": _("Robot"),
}

UNDONE = {
    Undone.ANSWER_HIDDEN: _("The host has left your answer out of the vote."),
    Undone.COUNTED_AS_TRUE: _("You knew it! Your answer counts as true, so it is not in the vote."),
    Undone.PICK_HIDDEN: _("The answer that you picked has been hidden. Pick again."),
}

GAMES = {
    "classic": (_("Classic"), _("Invent, pick, score. The original game.")),
    "show": (_("The show"), _("Three acts, rising stakes, and an all-in finale.")),
    "list": ("", _("Your own questions.")),
}

CAUTIONS = {
    "too_short": _("There are too few questions for the whole game, so it will end early."),
    "needs_decoys": _(
        "With so few people, give your questions decoys, or there will be little to pick from."
    ),
}

KINDS = {
    "acronyms": _("What does it stand for?"),
    "blank": _("Fill in the blank"),
    "friends": _("About us"),
    "questions": _("What is the answer?"),
    "words": _("What does it mean?"),
}

NEWS = {
    "found": _("You found the truth"),
    "fell": ngettext_lazy(
        "You fell for %(names)s’s bluff", "You fell for a bluff by %(names)s", "count"
    ),
    "knew": _("You knew it"),
    "fell_house": _("You fell for the house’s bluff"),
    "chose": _("Your favourite was by %(names)s"),
    "chose_house": _("Your favourite was by the house"),
    "fooled": _("You fooled %(names)s"),
    "pleased": _("Yours was the favourite of %(names)s"),
    "unpicked": _("Nobody picked yours"),
    "bet_won": _("All in, and right"),
    "bet_lost": _("All in, and wrong"),
    Why.MATCH: _("Your answer was the truth"),
    Why.FORFEIT: _("You did not pick, so you lose those points"),
    Why.NO_PICK: _("You picked nothing"),
    Why.WELL_KNOWN: ngettext_lazy("%(names)s knows you well", "%(names)s know you well", "count"),
}


def of(notice: Notice) -> str:
    details: dict[str, Any] = dict(notice.details)
    details["commands"] = "\n".join(f"{command} – {effect}" for command, effect in commands())
    if "option" in details:
        details["option"] = gettext(CHOICES[details["option"]].label)
    if "options" in details:
        lines = (describe(details["settings"], name) for name in details["options"])
        details["options"] = "\n".join(lines)
    return str(MESSAGES[notice.topic]) % details


def commands() -> Iterator[tuple[str, str]]:
    """Each with its effect. Outside German, an option's German name gives way to its alias."""
    yield "/option", gettext("Show the options")
    yield "/option set NAME", gettext("Choose question sets, or “mix”. Without a name: list them.")
    for name, choice in CHOICES.items():
        typed = name if get_language() == "de" else choice.alias or name
        yield f"/option {typed} {' | '.join(choice.values)}", gettext(choice.hint)
    yield "/join · /leave · /start · /help", gettext("Same as the buttons")


def describe(settings: Settings, option: str) -> str:
    if option == "set":
        sets = ", ".join(each.name for each in settings.question_sets)
        return ": ".join([gettext("Question sets"), sets or "–"])
    choice, value = CHOICES[option], getattr(settings, option)
    return f"{gettext(choice.label)}: {value_name(choice, value)} {choice.unit}".strip()


def value_name(choice: Choice, value: object) -> str:
    if value in choice.names:
        return gettext(choice.names[value])
    if choice.values is SWITCH:
        return pgettext("an option", "on") if value else pgettext("an option", "off")
    return str(value)
