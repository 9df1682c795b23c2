"""A small class, its forms and gradebooks, and `fishlab grades` run on them."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner

from fishlab.cli import main
from harness.classes import QUESTIONS, as_csv, code_of, parsed

NAMES = ["Maya Ortiz", "Theo Brandt", "Priya Nair"]
EMAILS = ["maya@school.example", "theo@school.example", "priya@school.example"]
# How many each has right in the second quiz.
RIGHT = [3, 6, QUESTIONS]
CODES = [code_of(number, 0, right) for number, right in enumerate(RIGHT)]
# As points in Canvas, with one for each question.
FULL_MARKS = f"{QUESTIONS}.00"
IDENTITY = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
STUDENTS = [("Ortiz, Maya", "mortiz"), ("Brandt, Theo", "tbrandt"), ("Nair, Priya", "pnair")]
ROSTER = as_csv(
    [["First name", "Last name", "ID number", "Email address"]]
    + [[*name.split(), 70001 + n, EMAILS[n]] for n, name in enumerate(NAMES)]
)


def earned(points):
    """By each of the three, to two decimals, with halves going up."""
    exact = (right * Decimal(str(points)) / QUESTIONS for right in RIGHT)
    return [float(one.quantize(Decimal("0.01"), ROUND_HALF_UP)) for one in exact]


def in_canvas(points):
    return [f"{one:.2f}" for one in earned(points)]


def in_moodle(points=100):
    return [f"{one:g}" for one in earned(points)]


def canvas_rows(students=STUDENTS, columns=None, cells=()):
    """`columns` are titles with their points, and `cells` each student's, as far as given."""
    columns = {"Reef lab (4821)": FULL_MARKS} if columns is None else columns
    rows = [[*IDENTITY, *columns], ["    Points Possible", "", "", "", "", *columns.values()]]
    for n, (name, login) in enumerate(students):
        own = cells[n] if n < len(cells) else [""] * len(columns)
        rows.append([name, str(100 + n), str(70001 + n), login, "Period 3", *own])
    return rows


def form_of(**columns):
    """Keywords are titles. Unless one of them holds the codes, a last column does."""
    if not any(str(cells[0]).startswith("FISH") for cells in columns.values()):
        columns["Code"] = CODES
    return as_csv([list(columns), *zip(*columns.values(), strict=False)])


def marks_in(rows, export):
    """What a Canvas file gives each of the export's students, as numbers."""
    export = parsed(export) if isinstance(export, str) else export
    column = export[0].index("ID")
    given = {row[column]: float(row[-1]) for row in rows[2:]}
    return [given.get(str(row[column])) for row in export[1:] if row[column]]


@dataclass
class Graded:
    said: str
    # None if nothing was written.
    raw: bytes | None
    export: object
    # By name, everything that was written.
    files: dict[str, list[list[str]]]

    @property
    def rows(self):
        return parsed(self.raw.decode())

    @property
    def marks(self):
        return marks_in(self.rows, self.export)


def grades(form, *options, canvas=None, roster=None):
    """For Moodle unless `canvas` is given. `form` is one file, or several by name."""
    with TemporaryDirectory() as name:

        def saved(file_name, content):
            content = as_csv(content) if isinstance(content, list) else content
            raw = content if isinstance(content, bytes) else content.encode()
            (path := Path(name, file_name)).write_bytes(raw)
            return str(path)

        forms = form if isinstance(form, dict) else {"form.csv": form}
        arguments = [saved(*file) for file in forms.items()]
        arguments += ["--canvas", saved("canvas.csv", canvas)] if canvas else ["--moodle"]
        arguments += ["--roster", saved("roster.csv", roster)] if roster else []
        out = Path(name, "out.csv")
        command = ["grades", *arguments, "--credit", "post-quiz", "--out", str(out), *options]
        said = CliRunner().invoke(main, command, catch_exceptions=False).output
        files = {one.name: parsed(one.read_text("utf-8")) for one in Path(name).glob("out*")}
        return Graded(said, out.read_bytes() if out.exists() else None, canvas, files)
