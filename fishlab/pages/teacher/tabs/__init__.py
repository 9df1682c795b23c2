"""The dashboard's tabs, in order."""

from fishlab.pages.teacher.tabs.adding import AddingTab
from fishlab.pages.teacher.tabs.feedback import FeedbackTab
from fishlab.pages.teacher.tabs.games import GamesTab
from fishlab.pages.teacher.tabs.grade_list import GradeListTab
from fishlab.pages.teacher.tabs.grades import GradesTab
from fishlab.pages.teacher.tabs.live import LiveTab
from fishlab.pages.teacher.tabs.marking import MarkingTab
from fishlab.pages.teacher.tabs.projector import ProjectorTab
from fishlab.pages.teacher.tabs.questions import QuestionsTab
from fishlab.pages.teacher.tabs.replay import ReplayTab
from fishlab.pages.teacher.tabs.report import ReportTab
from fishlab.pages.teacher.tabs.summary import SummaryTab
from fishlab.pages.teacher.tabs.tables import TablesTab
from fishlab.pages.teacher.tabs.unit import UnitTab
from fishlab.pages.teacher.tabs.writing import WritingTab

TABS = [
    LiveTab,
    TablesTab,
    AddingTab,
    SummaryTab,
    QuestionsTab,
    WritingTab,
    MarkingTab,
    GamesTab,
    ReplayTab,
    UnitTab,
    GradesTab,
    ProjectorTab,
    ReportTab,
    FeedbackTab,
    GradeListTab,
]
