"""The paper sheets, as a browser prints them."""

import re

import pytest
from paper_sheets import collision

from tetris_edu._language import _, languages, speaking
from tetris_edu._notebooks.copies import PAPER_FOLDER, in_this_language


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("name", ["sheets.html", "keys.html"])
def test_each_is_one_page_with_nothing_cut_off_and_can_be_printed_alone(browser, name, code):
    def pages(size):
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size)))

    with speaking(code), browser.new_page() as page:
        page.goto((in_this_language(PAPER_FOLDER) / name).as_uri())
        assert (pages("A4"), pages("Letter")) == (8, 8)
        assert page.locator("article > *").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")
        page.get_by_label(_("Lesson %(number)s") % {"number": 4}).check()
        assert pages("Letter") == 1 and collision().title in page.locator("h2:visible").inner_text()
