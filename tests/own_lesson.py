"""A teacher's short lesson, and edits to it."""

import re

from fishlab.classroom.batch.report import Batch
from fishlab.learning.catalogue import Catalogue
from harness.classes import form
from harness.student import Student

NAME = "our-bay"
_FILES = {
    "data/editions/bay.toml": """
based_on = "classroom"
name = "Bay"
[cards.dredging]
title = "Dredging"
family = "pollution"
effects = [{ on = "bank", resource = "water", amount = -2 }]
""",
    f"data/lessons/{NAME}.toml": """
number = 6
title = "Our bay"
edition = "bay"
rules.end.rounds = 1
steps = [
    { id = "pre-quiz" },
    { id = "play" },
    { id = "explain", question = "What did dredging do?" },
    { id = "post-quiz" },
    { id = "hand-in" },
]
""",
    f"data/quizzes/{NAME}.toml": """
written = ["What lives in our bay?"]
[[questions]]
id = "acid"
goal = "threats"
text = "Which water is more likely to harm a reef with coral?"
choices = [
    { id = "mild", text = "The bay's water" },
    { id = "low", text = "pH < 7.8", right = true },
    { id = "clear", text = "Clear water" },
]
[[questions]]
id = "growth"
goal = "limits"
text = "When did the gobies stop growing?"
choices = [{ id = "early", text = "Year 1" }, { id = "late", text = "Year 3", right = true }]
[questions.graph]
kind = "example"
title = "Gobies"
across = "Year"
up = "Fish"
description = "A line that levels off."
lines = [{ name = "Gobies", x = [1, 2, 3], y = [5, 38, 40] }]
""",
}
QUESTION = "Which water is more likely to harm a reef with coral?"


class Folder:
    def __init__(self, path, name=NAME):
        self.path, self.name = path, name

    @classmethod
    def written(cls, path, has_ids=True):
        for name, text in _FILES.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            is_bare = "quizzes" in name and not has_ids
            (path / name).write_text(
                re.sub(r'id = "\w+",?', "", text) if is_bare else text, "utf-8"
            )
        return cls(path)

    @property
    def lesson(self):
        return Catalogue(self.path).lesson(self.name)

    def edit(self, old, new):
        """In the one file that has those words."""
        [file] = [one for one in self.path.glob("data/*/*") if old in one.read_text("utf-8")]
        file.write_text(file.read_text("utf-8").replace(old, new, 1), "utf-8")

    def swap(self, one, other):
        for old, new in (one, "@"), (other, one), ("@", other):
            self.edit(old, new)

    def student(self, **arrival):
        return Student(self.lesson, layout="one part", **arrival)

    def code(self, until="hand-in", **arrival):
        return self.student(**arrival).work_until(until).kept

    def batch(self, *codes, **options):
        return Batch([("form.csv", form(codes))], self.path, **options)

    def groups(self, *codes, **options):
        """How many students are in each group whose results are pooled."""
        return sorted(len(one.students) for one in self.batch(*codes, **options).cohorts)
