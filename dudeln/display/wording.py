"""The words for what the rules have to say."""

from typing import Any

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from dudeln.rules.game import Settings
from dudeln.rules.notices import Announcement, Notice, Topic
from question_sets.cards import SetSummary

OPTIONS = {
    "set": _("Question sets"),
    "rounds": _("Rounds"),
    "antwortzeit": _("Writing time"),
    "auswahlzeit": _("Voting time"),
    "xeno": "Xeno",
    "filter": _("Word filter"),
    "review": _("Read answers first"),
}
COMMANDS = [
    ("/option", _("Show the options")),
    ("/option set NAME", _("Choose question sets, or “mix”. Without a name: list them.")),
    ("/option rounds 8", _("Play 5, 8 or 12 rounds, or “off” for a target score")),
    # Translators: Keep this, or use "antwortzeit". The site knows no other name.
    (_("/option writing 45"), _("Seconds to write")),
    # Translators: Keep this, or use "auswahlzeit". The site knows no other name.
    (_("/option voting 15"), _("Seconds to vote")),
    ("/option xeno", _("Switch Xeno on or off")),
    ("/option filter", _("Switch the word filter on or off")),
    ("/join · /leave · /start · /help", _("As the buttons do")),
]

MESSAGES = {
    Topic.ALREADY_JOINED: _("You are already in this room."),
    Topic.ANSWER_LENGTH: _("An answer has 1 to %(maximum)s characters."),
    Topic.BOT_CANNOT: _("That is for people, not for bots."),
    Topic.CHAT_LENGTH: _("A message has 1 to %(maximum)s characters."),
    Topic.CLOSED: _("This room has been closed"),
    Topic.DISK_FULL: _("The server’s disk is full. Tell whoever runs this site."),
    Topic.FOUND_TRUTH: _("That is the right answer! Keep it to yourself, and write a bluff."),
    Topic.GAME_RUNNING: _("That has to wait until this game is over."),
    Topic.CHARACTER_TAKEN: _("Someone else has that character."),
    Topic.CHAT_OFF: _("The host has switched the chat off."),
    Topic.HIDDEN_OPTION: _("The host has hidden that answer."),
    Topic.HOST_SAID_NO: _("The host said no. You can ask again in %(minutes)s min."),
    Topic.NEEDS_TRUTH: _("“About us” cannot be played as Xeno. Change one of the two."),
    Topic.NOT_FOR_STAND_IN: _("You only stand in for the host, so you cannot do that."),
    Topic.PRESENTER_ONLY: _("That is for rooms with a presenter."),
    Topic.PRESENTER_STAYS: _("Nobody can take over from a presenter."),
    Topic.RUDE: _("The word filter is on. Please find other words."),
    Topic.HOST_ONLY: _("Only the host can do that."),
    Topic.LOCKED: _("The host has locked this room."),
    Topic.MALFORMED: _("That request was not understood. Reload the page and try again."),
    Topic.NAME_CLAIMABLE: _("“%(name)s” is already here. Choose another name, unless that is you."),
    Topic.NAME_LENGTH: _("A name has 1 to %(maximum)s characters."),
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
    Topic.ROOM_FULL: _("This room has no space for more people."),
    Topic.SETS_GONE: _("No longer available: %(sets)s. Choose the question sets anew."),
    Topic.SET_UNAVAILABLE: _("That question set is not available. Choose another."),
    Topic.STALE: _("Too late: the game has moved on."),
    Topic.TOO_FAST: _("Not so fast! Wait a few seconds."),
    Topic.TOO_FEW_PLAYERS: _("A game needs %(minimum)s players. Invite someone, or add a bot."),
    Topic.UNKNOWN_SET: _("Which set do you mean? Choose from: %(sets)s"),
    Topic.WAIT_FOR_HOST: _("A game is being played. The host can let you in."),
    Topic.WRONG_COMMAND: _("There is no such command. These exist:\n%(commands)s"),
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
    Announcement.HIDDEN: _("The host has hidden an answer."),
    Announcement.LOCKED: MESSAGES[Topic.LOCKED],
    Announcement.NEW_HOST: _("%(name)s is the host now."),
    Announcement.REPLACED: _("Nobody wrote the truth, so here is another question."),
    Announcement.SKIPPED: _("The host has skipped that question. Here is another."),
    Announcement.STILL_HOST: _("%(name)s stays the host."),
    Announcement.UNLOCKED: _("The room is open again."),
}


def of(notice: Notice) -> str:
    details: dict[str, Any] = dict(notice.details)
    details["commands"] = "\n".join(f"{command} – {effect}" for command, effect in COMMANDS)
    if "option" in details:
        details["option"] = OPTIONS[details["option"]]
    if "options" in details:
        lines = (describe(details["settings"], name) for name in details["options"])
        details["options"] = "\n".join(lines)
    return str(MESSAGES[notice.topic]) % details


def describe(settings: Settings, option: str) -> str:
    value: object
    if option == "set":
        value = ", ".join(map(set_name, settings.question_sets)) or "–"
    elif isinstance(value := getattr(settings, option), bool):
        value = pgettext("an option", "on") if value else pgettext("an option", "off")
    elif option == "rounds":
        value = value or gettext("to the target")
    else:
        value = f"{value} s"
    return f"{OPTIONS[option]}: {value}"


def set_name(question_set: SetSummary) -> str:
    return gettext("The host’s own list") if question_set.is_private else question_set.name
