"""Only actions change a campaign. tests/views/test_outcomes.py also watches the SQL itself."""

import ast

from tests.support.servers import ROOT


def test_no_form_or_view_sets_a_field_of_the_campaign():
    # The transaction would save it, so the SQL would seem to come from an action.
    found = []
    for folder in ("forms", "views"):
        for path in (ROOT / "campaigns" / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                is_set = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
                if is_set and ast.unparse(node.value).endswith("campaign"):
                    found.append(f"{folder}/{path.name}:{node.lineno}")
    assert found == []
