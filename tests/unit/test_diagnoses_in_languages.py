"""Which slip is named, and which line, depends neither on the course's language nor on the student's."""

import re
from random import Random

import pytest
from stored import WRONG_ANSWERS
from student import function, run

from tetris_edu._checking.diagnoses.general import WORDS, general, without_the_game
from tetris_edu._checking.judge import judge
from tetris_edu._exercises import EXERCISES
from tetris_edu._language import ENGLISH, languages, speaking

OTHERS = [code for code in languages() if code != ENGLISH]
QUICK = [stored for stored in WRONG_ANSWERS if EXERCISES[stored.name].lesson <= 5]


@pytest.mark.parametrize("stored", Random(0).sample(QUICK, 12), ids=str)
@pytest.mark.parametrize("code", OTHERS)
def test_a_slip_and_its_line_are_the_same_in_every_language(code, stored):
    def result_in(language):
        with speaking(language):
            return judge(EXERCISES[stored.name], run(stored.source)[stored.name])

    english, other = result_in(ENGLISH), result_in(code)
    assert (other.status, other.mistake, other.line) == (english.status, english.mistake, english.line)


@pytest.mark.parametrize("code", OTHERS)
def test_a_general_slip_is_looked_up_in_the_language_of_the_moment(code):
    def advice_in(language):
        with speaking(language):
            return {slip.advice for id in WORDS for slip in (general(id), without_the_game(general(id)))}

    assert advice_in(code).isdisjoint(advice_in(ENGLISH))
    assert not any("{" in advice for advice in advice_in(code))


IN_CHINESE = '''
## misspelled_name | Did you mean `消去的行数`?
def score_for(消去的行数):
    """算出得分。"""
    return 消去行数 * 10  # <
## wrong_operator | Look at `十位 + 2`, which is `2` in this case.
def level_for(行数):
    十位 = 行数 // 10  # 每十行升一级
    return (十位 + 2) // 2 + 1  # <
## not_unpacked | Both numbers are still inside `格子`.
def collides(棋盘, 方块):
    for 格子 in piece_cells(方块):
        if not is_inside(列, 行) or 棋盘[行, 列] != EMPTY:  # <
            return True
    return False
## set_on_some_paths | line 3 does not run, so `得分` gets no value.
def score_for(行数):
    if 行数 > 0:
        得分 = 行数 * 10  # <
    return 得分
## missing_space | does not know the name `return得分`
def score_for(行数):
    得分 = 行数 * 10
    return得分  # <
## index_out_of_range | Here `棋盘[行数 + 30, 1]` means `棋盘[32, 1]`
def score_for(行数):
    棋盘 = empty_board()
    return 棋盘[行数 + 30, 1]  # <
'''
CASES = re.findall(r"^## (.*) \| (.*)\n((?:(?!## ).*\n)*)", IN_CHINESE, re.MULTILINE)


@pytest.mark.parametrize(("mistake", "said", "source"), CASES, ids=[mistake for mistake, *_ in CASES])
def test_a_students_names_and_comments_may_be_chinese(mistake, said, source):
    answer = function(source)
    result = judge(EXERCISES[answer.__name__], answer)
    assert result.mistake == mistake and said in result.diagnosis.detail
    assert source.splitlines()[result.line - 1].endswith("# <")
