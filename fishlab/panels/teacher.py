"""What `notebooks/teacher.ipynb` shows."""

from fishlab import environment
from fishlab.classroom.records.database import StorageError
from fishlab.classroom.records.store import Store
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.teacher.page import TeacherPage
from fishlab.pages.teacher.unopened import UnopenedPage
from fishlab.panels.screen import Panel, kernel_host


def teacher() -> Panel:
    try:
        store = Store(environment.data_folder())
    except StorageError as error:
        return Panel(UnopenedPage(str(error)))
    # Under Jupyter nothing puts the file away, so each change goes into it at once.
    store.db.execute("PRAGMA wal_autocheckpoint = 1")
    catalogue = Catalogue(environment.content_folder())
    return Panel(TeacherPage(store, catalogue, kernel_host()))
