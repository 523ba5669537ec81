"""Runs in the television's own venv: a window that answers each line of JSON with another."""

import json
import sys

from PyQt5.QtCore import QSocketNotifier, QUrl
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineView
from PyQt5.QtWidgets import QApplication

errors = []


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):
        if level == self.ErrorMessageLevel:
            errors.append(message)


def answer(value):
    print(json.dumps([value, errors]), flush=True)


def obey():
    verb, argument = json.loads(sys.stdin.readline())
    if verb == "visit":
        view.load(QUrl(argument))
    elif verb == "run":
        page.runJavaScript(argument, answer)
    else:
        answer(view.grab().save(argument))


app = QApplication(["television"])
view, page = QWebEngineView(), Page()
view.setPage(page)
view.loadFinished.connect(answer)
view.resize(1920, 1080)
view.show()
commands = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read, activated=obey)
app.exec()
