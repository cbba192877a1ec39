"""A browser with no window, in whichever QtWebEngine is installed. `check_engines` runs it with that on the path.

Each line of its input is `[ACTION, VALUE]` in JSON, and gets one line of JSON in answer.
"""

import importlib
import importlib.util
import json
import sys
from collections.abc import Callable
from typing import Any

QT = "PyQt6" if importlib.util.find_spec("PyQt6") else "PyQt5"
web, core, widgets = (importlib.import_module(f"{QT}.{part}") for part in ("QtWebEngineWidgets", "QtCore", "QtWidgets"))
Page: Any = importlib.import_module(f"{QT}.QtWebEngineCore" if QT == "PyQt6" else web.__name__).QWebEnginePage
errors: list[str] = []


class ListeningPage(Page):  # type: ignore[misc]
    def javaScriptConsoleMessage(self, level: object, message: str, line: int, source: str) -> None:
        if level == Page.JavaScriptConsoleMessageLevel.ErrorMessageLevel:
            errors.append(f"{source}:{line}: {message}")


def awaited(begin: Callable[[Callable[..., None]], object]) -> object:
    loop, answers = core.QEventLoop(), []

    def done(answer: object = None) -> None:
        answers.append(answer)
        loop.quit()

    begin(done)
    if not answers:
        loop.exec()
    return answers[0]


def obey(view: Any, action: str, value: Any) -> object:
    match action:
        case "open":
            view.resize(*value["size"])
            view.load(core.QUrl(value["address"]))
            return None
        case "run":
            return awaited(lambda done: view.page().runJavaScript(value, done))
        case "wait":
            return awaited(lambda done: core.QTimer.singleShot(value, done))
        case "save":
            return view.grab().save(value)
    return [errors.pop(0) for _ in range(len(errors))]


def main() -> None:
    application, view = widgets.QApplication(["browser"]), web.QWebEngineView()
    view.setPage(ListeningPage(view))
    # As in headless Chromium, which it is compared with.
    settings: Any = view.settings()
    settings.setAttribute(settings.WebAttribute.ShowScrollBars, False)
    settings.setFontFamily(settings.FontFamily.SerifFont, "Times New Roman")
    view.show()
    for line in sys.stdin:
        print(json.dumps(obey(view, *json.loads(line))), flush=True)
    application.quit()


if __name__ == "__main__":
    main()
