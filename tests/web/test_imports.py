"""The page's modules import one another in one direction only."""

import re
from graphlib import CycleError, TopologicalSorter

import pytest

from companion.server.app import WEB

# A path that is worked out at run time loads a game or a sheet by its name, and ties the loader to none of them.
IMPORT = re.compile(r'(?:^(?:import|export)\b[^;"]*\bfrom |^import |\bimport\()"(\.[^"]+)"', re.MULTILINE)


def load_order(folder):
    imports = {
        module.resolve(): [(module.parent / path).resolve() for path in IMPORT.findall(module.read_text())]
        for module in folder.rglob("*.js")
    }
    return list(TopologicalSorter(imports).static_order())


def test_the_page_has_no_import_cycle():
    folder = (WEB / "static/js").resolve()
    order = load_order(folder)
    assert order.index(folder / "dom.js") < order.index(folder / "frame.js") < order.index(folder / "main.js")


@pytest.mark.parametrize(
    "way_back",
    ['import {\n  a,\n} from "./a.js";', 'export { a } from "./a.js";', 'import "./a.js";', 'f(import("./a.js"));'],
)
def test_a_cycle_is_found_however_it_is_written(tmp_path, way_back):
    (tmp_path / "a.js").write_text('import { b } from "./b.js";')
    (tmp_path / "b.js").write_text(way_back)
    with pytest.raises(CycleError):
        load_order(tmp_path)
