from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from config.lib.errors import RefusedError
from question_sets.forms.details import DetailsForm
from question_sets.imports import importing, wording
from question_sets.imports.reading.reader import read, read_or_offer_choices
from question_sets.imports.reading.results import (
    Layout,
    Reading,
    Shape,
    UnreadableFileError,
)
from question_sets.lists.history import record
from question_sets.management.base import Utf8Command
from question_sets.models import EventAction, Kind, Question, QuestionSet, SetStatus
from question_sets.pictures import zips
from question_sets.pictures.unpacking import Source


class Command(Utf8Command):
    help = "Imports question#answer lines, a table, or a zip of one with pictures as a new set."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", required=True)
        parser.add_argument("--language", default="de", help="A language code. Default: de.")
        parser.add_argument("--kind", choices=Kind.values, default=Kind.QUESTIONS.value)
        parser.add_argument(
            "--columns",
            metavar="Q,A",
            help="The columns of questions and answers: their numbers, letters or headings.",
        )
        parser.add_argument("--sheet", type=int, help="Its number. Default: the first list.")
        parser.add_argument(
            "--heading", action="store_true", default=None, help="The first row is a heading."
        )
        parser.add_argument("--publish", action="store_true", help="Make it playable at once.")
        parser.add_argument("--skip-invalid", action="store_true", help="Leave faulty lines out.")

    def handle(self, *args: Any, **options: Any) -> None:
        form = DetailsForm(options)
        for field, errors in form.errors.items():
            raise CommandError(f"--{field}: {errors[0]}")
        try:
            source = _open(Path(options["file"]).expanduser())
            reading = _read(source, options)
        except UnreadableFileError as error:
            offer = _offer(error.shape) if error.shape.has_choices else ""
            raise CommandError(f"{wording.refusal(error.refusal)} {offer}".strip()) from None
        for fault in reading.faults:
            self.stderr.write(wording.fault_in_full(fault))
        if reading.faults and not options["skip_invalid"]:
            raise CommandError("Nothing was imported. Mend these lines, or use --skip-invalid.")
        if not reading.entries:
            raise CommandError("Nothing was imported, because no line is usable.")

        status = SetStatus.PUBLISHED if options["publish"] else SetStatus.UNPUBLISHED
        try:
            with importing.new_set(
                form.details(), reading.entries, status, pictures=source.pictures
            ) as question_set:
                record(question_set, EventAction.IMPORTED, None, line_count=question_set.size)
        except RefusedError as refusal:
            raise CommandError(refusal) from None

        self._report(reading, question_set)
        self.stdout.write(
            f"Imported {question_set.slug} ({status}): {question_set.size} questions."
        )

    def _report(self, reading: Reading, question_set: QuestionSet) -> None:
        shape = reading.shape
        if len(shape.sheets) > 1:
            self.stdout.write(f"Read sheet {(shape.layout.sheet or 0) + 1}. {_offer(shape)}")
        if shape.left_out:
            self.stdout.write(f"Left out these columns: {', '.join(shape.left_out)}")
        for skip in reading.skips:
            reason = wording.remedy(str(skip.problem))
            self.stdout.write(f"Skipped line {skip.line} ({reason}): {skip.text}")
        for line in Question.objects.of(question_set).filter(flags__gt=0):
            warnings = "; ".join(wording.warnings(line.flags))
            if line.twin_position:
                warnings += f", see line {line.twin_position}"
            self.stdout.write(f"Check line {line.position} ({warnings}): {line.text}")


def _open(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            return zips.source_of(file, zips.ON_THE_COMMAND_LINE)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}") from None


def _read(source: Source, options: dict[str, Any]) -> Reading:
    sheet = options["sheet"]
    layout = Layout(None if sheet is None else max(sheet - 1, 0), None, options["heading"])
    has_chosen = options["columns"] or sheet is not None
    shape = read_or_offer_choices(source.table, layout).shape if has_chosen else Shape()
    if sheet is not None and not 1 <= sheet <= max(len(shape.sheets), 1):
        raise CommandError(f"--sheet: There is no such sheet. {_offer(shape)}")
    if options["columns"]:
        layout = _with_columns(layout, options["columns"], shape)
    return zips.with_pictures(read(source.table, layout, options["kind"]), source.names)


def _with_columns(layout: Layout, names: str, shape: Shape) -> Layout:
    by_heading = {label.casefold(): index for index, label in shape.columns.items()}
    by_place = {
        name: index for index in shape.columns for name in (str(index + 1), chr(ord("a") + index))
    }
    wanted = [name.strip().casefold() for name in names.split(",")]
    match [(by_heading | by_place).get(name) for name in wanted]:
        case [int(question), int(answer)] if question != answer:
            names_a_heading = not by_place.keys() >= set(wanted)
            return Layout(layout.sheet, (question, answer), names_a_heading or layout.has_heading)
    raise CommandError(f"--columns: Name two different columns. {_offer(shape)}")


def _offer(shape: Shape) -> str:
    offers = []
    if shape.columns:
        columns = ", ".join(f"{index + 1} ({label})" for index, label in shape.columns.items())
        offers.append(f"The columns, for --columns Q,A, are: {columns}.")
    if len(shape.sheets) > 1:
        sheets = ", ".join(f"{number} ({name})" for number, name in enumerate(shape.sheets, 1))
        offers.append(f"The sheets, for --sheet, are: {sheets}.")
    return " ".join(offers)
