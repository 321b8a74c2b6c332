"""The JavaScript modules are joined into one script for each host."""

import re
from itertools import combinations
from pathlib import Path

import pytest

import hclust_teach as hc
from hclust_teach.drawing import style
from hclust_teach.player import assets, joining

ENTRIES = [
    "exports/notebook.js",
    "widgets/explore/widget.js",
    "widgets/quiz/widget.js",
    "exports/page.js",
]


@pytest.fixture
def join(monkeypatch):
    """Joins made-up modules, from the first."""

    def joined(modules):
        monkeypatch.setattr(joining, "read_asset", modules.__getitem__)
        return joining.joined(next(iter(modules)))

    return joined


@pytest.mark.parametrize("entry", ENTRIES)
def test_each_host_gets_one_player_without_imports_or_comments(entry):
    script = assets.script(entry)
    assert script.count("class Player ") == 1
    assert f'const EDITION = "{assets.edition()}";' in script
    assert not re.search(r"^(import|export(?! default)|//|\*|\s)|/\*|\*/", script, re.MULTILINE)
    assert ("export default" in script) == ("function render" in script)


def test_a_module_comes_once_and_after_its_imports(join):
    modules = {
        "w/c.js": 'import { b } from "./b.js";\nimport {\n  a,\n} from "../p/a.js";\nb(a);',
        "w/b.js": 'import { a } from "../p/a.js";\nexport function b() {}',
        "p/a.js": "export const a = 1;",
    }
    assert join(modules) == "const a = 1;\nfunction b() {}\nb(a);"


def test_comments_go_and_strings_stay(join):
    code = """
        // Not a block: /*
        /**
         * @param {string} a
         */
        const a = "http://a/*b*/";
        /** @type {B} */ const b = /** @type {B} */ (a);
    """
    assert join({"a.js": code}) == 'const a = "http://a/*b*/";\nconst b = (a);\n'


@pytest.mark.parametrize("again", ["function f() {}", "export async function f() {}", "let f;"])
def test_two_modules_may_not_declare_one_name(join, again):
    modules = {"a.js": 'import { g } from "./b.js";\nfunction f() {}', "b.js": again}
    with pytest.raises(ValueError, match=r'b\.js and a\.js both declare "f"'):
        join(modules)


def test_a_local_name_may_be_another_modules_too(join):
    a = 'import { f } from "./b.js";\nfunction g() {\n  const h = f;\n}'
    assert join({"a.js": a, "b.js": "const h = 1;\nexport const f = h;"}).count("const h") == 2


@pytest.mark.parametrize(
    "line",
    [
        'import { f as g } from "./c.js";',
        'import * as c from "./c.js";',
        'import { f } from "a-package";',
        "export { f };",
        "export default 1;",
    ],
)
def test_what_cannot_be_joined_is_refused(join, line):
    with pytest.raises(ValueError, match=re.escape(f"b.js can't be joined at `{line}`")):
        join({"a.js": 'import { f } from "./b.js";', "b.js": line})


def test_a_circle_of_imports_is_refused(join):
    with pytest.raises(ValueError, match=r"in a circle: a\.js, b\.js"):
        join({"a.js": 'import { b } from "./b.js";', "b.js": 'import { a } from "./a.js";'})


@pytest.mark.parametrize(
    "code", ["const a = `\n  // b\n`;", "f(`${g({ h: `\n/* b */` })}`);", "f(`{ \\` ${a}\n// b`);"]
)
def test_text_that_would_be_taken_for_a_comment_is_refused(join, code):
    with pytest.raises(ValueError, match=r"Line 2 of a\.js is in a template string"):
        join({"a.js": code})


def test_a_comment_after_a_template_string_or_in_its_code_is_one(join):
    assert join({"a.js": "// `\nf(`}${g(\n// b\n)}`);\n// c"}) == "f(`}${g(\n)}`);\n"


def test_no_style_sheet_holds_a_copy_of_a_colour():
    sheets = [path.read_text() for path in Path(hc.__file__).parent.rglob("*.css")]
    ours = [*style.PALETTE, assets.colour_variables("")]
    found = [set(re.findall("#[0-9a-f]{6}", text.lower())) for text in (" ".join(ours), *sheets)]
    assert len(found) > 5 and [a & b for a, b in combinations(found, 2) if a & b] == []
