"""The faulty line: which one is marked, and how it is shown."""

from student import function

from tetris_edu import check

THROWN_AWAY = '''# my answer
def level_for(lines):
    """The level
    after so many lines."""

    level = lines // 10 + 1
    level = level < 3 and "<b>" and Level
    return level
'''


def test_the_card_lists_the_function_and_marks_the_line_by_more_than_colour():
    result = check(function(THROWN_AWAY))
    assert result.line == 7
    assert """
      2  def level_for(lines):
      6      level = lines // 10 + 1
    → 7      level = level < 3 and "<b>" and Level
      8      return level
""" in repr(result)
    assert 'font-weight:bold">→ 7      level = level &lt; 3 and "&lt;b&gt;"' in result._repr_html_()


def test_a_right_answer_has_no_line():
    assert check(function("def score_for(lines): return 10 * lines")).line is None
