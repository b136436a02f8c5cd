"""The paper sheets, as a browser prints them."""

import re

import pytest
from hand_ins import contents

from tetris_edu._notebooks.copies import PAPER_FOLDER

WRITTEN = {name: data.decode() for name, data in contents(PAPER_FOLDER).items()}


@pytest.mark.parametrize("name", WRITTEN)
def test_each_is_one_page_with_nothing_cut_off_and_can_be_printed_alone(browser, name):
    def pages(size):
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size)))

    with browser.new_page() as page:
        page.goto((PAPER_FOLDER / name).as_uri())
        assert (pages("A4"), pages("Letter")) == (8, 8)
        assert page.locator("article > *").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")
        page.get_by_label("Lesson 4").check()
        assert pages("Letter") == 1 and "Collision" in page.locator("h2:visible").inner_text()
