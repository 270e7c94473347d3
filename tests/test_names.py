"""A name means one thing in the whole package."""

import ast
from collections import defaultdict
from pathlib import Path

import whyodd

PACKAGE = Path(whyodd.__file__).parent
MODULES = sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))
# A command, plot or study may take the name of the one module that it serves.
SERVED = {"subgroups/__init__.py", "table/schema.py", "aspects/ensemble.py"}
SERVING = {"cli", "plots", "study"}


def name_of(module):
    return module.parent.name if module.stem == "__init__" else module.stem


def clashes(named):
    homes = defaultdict(list)
    for name, module in named:
        homes[name].append(module.as_posix())
    return {name: modules for name, modules in homes.items() if len(modules) > 1}


def test_no_two_modules_share_a_name_for_different_jobs():
    served = {name_of(Path(module)) for module in SERVED}
    own = [module for module in MODULES if not (module.parts[0] in SERVING and name_of(module) in served)]
    assert {module.as_posix() for module in own} > SERVED
    assert clashes((name_of(module), module) for module in own) == {}


def test_no_two_classes_share_a_name():
    classes = [
        (node.name, module)
        for module in MODULES
        for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8")))
        if isinstance(node, ast.ClassDef)
    ]
    assert ("InputError", Path("_base/errors.py")) in classes
    assert clashes(classes) == {}
