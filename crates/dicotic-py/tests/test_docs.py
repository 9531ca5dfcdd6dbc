import doctest
import importlib
import pkgutil
from fractions import Fraction
from pathlib import Path

import dicotic
import nbclient
import nbformat

PACKAGE = Path(__file__).parents[1]
NAMES = {name: getattr(dicotic, name) for name in [*dicotic.__all__, "eval"]}


def test_the_examples_in_docstrings_and_the_manual():
    modules = [
        importlib.import_module(f"dicotic.{module.name}") for module in pkgutil.iter_modules(dicotic.__path__)
    ]
    texts = {item.__doc__ for item in [dicotic, *modules, *NAMES.values()]}
    texts.add((PACKAGE / "../../docs/python.md").read_text(encoding="utf-8").replace("```", ""))
    runner = doctest.DocTestRunner()
    for text in filter(None, texts):
        names = {**NAMES, "dicotic": dicotic, "Fraction": Fraction}
        runner.run(doctest.DocTestParser().get_doctest(text, names, text[:40], None, 0))
    assert runner.failures == 0 and runner.tries > 20


def test_the_tutorial_runs_and_shows_pictures():
    notebook = nbformat.read(PACKAGE / "examples/tutorial.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=60).execute()
    shown = [
        kind
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        for kind in output.get("data", [])
    ]
    assert shown.count("image/svg+xml") == 4 and shown.count("text/latex") == 2
