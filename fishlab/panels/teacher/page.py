"""What `notebooks/teacher.ipynb` shows."""

from fishlab import environment
from fishlab.classroom.store import Store
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.teacher.page import TeacherPage
from fishlab.panels.screen import Panel


def teacher() -> Panel:
    store, catalogue = Store(environment.data_folder()), Catalogue(environment.content_folder())
    return Panel(TeacherPage(store, catalogue, environment.shared_at(), environment.is_on_binder()))
