import pytest

from fumikura import Library
from fumikura.base.i18n import set_language
from fumikura.gui.application import prepare
from fumikura.gui.main_window import MainWindow


@pytest.fixture
def window(qapp, qtbot):
    set_language("ja")
    prepare(qapp)
    shown = MainWindow(Library())
    qtbot.addWidget(shown)
    shown.show()
    return shown
