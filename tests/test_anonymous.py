import pytest

from fishlab.classroom.people import Person
from fishlab.classroom.results.anonymous import NameHider

MAYA = Person("Ortiz-Peña, Maya A.", "mortiz7@school.example", "70001")


@pytest.mark.parametrize(
    ("who", "written", "shown"),
    [
        (MAYA, "MAYA's fish, by maya ortiz-pena.", "_'s fish, by _ _-_."),
        (MAYA, "Pen\u0303a (mortiz7, 70001)\nm@home.example", "_ (_, _)\n_"),
        (MAYA, "A Mayan reef had 7 fish, a lot.", "A Mayan reef had 7 fish, a lot."),
        (Person("Sean O’Neil"), "sean oneil, O'Neil, SeanONeil", "_ _, _'_, _"),
        (
            Person("Coral Young"),
            "The coral has few young. coral young",
            "The coral has few young. _ _",
        ),
        (Person("Will Ito"), "It will grow. - Will", "It will grow. - _"),
        (Person("王小明"), "我是王小明，叫我小明", "我是_，叫我_"),
        (Person("김민준"), "저는 김민준입니다", "저는 _입니다"),
        (Person("प्रिया नायर"), "मैं प्रिया हूँ", "मैं _ हूँ"),
        (Person(email="theo.brandt@school.example"), "By Theo Brandt", "By _ _"),
        (Person(), "Nothing to hide.", "Nothing to hide."),
    ],
)
def test_only_the_students_own_name_is_hidden(who, written, shown):
    assert NameHider([who]).hide(written).replace("[hidden]", "_") == shown
