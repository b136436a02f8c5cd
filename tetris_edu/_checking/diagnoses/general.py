"""The words for slips that can be made in any exercise: by id, a title for the teacher and advice for the student.

The advice may be read in the first lesson, so a name from a later one belongs in a diagnosis's detail.
"""

import inspect
from dataclasses import replace

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis
from tetris_edu._course import CONSTANTS, FUNCTIONS
from tetris_edu._running.watchdog import DEEPEST

WORDS = {
    # The function as a whole
    "borrowed": ("The model answer itself", "Write the steps yourself."),
    "wrong_parameters": ("Wrong parameters", "Use the first line that the exercise gives you."),
    "raise_left_in": ("The raise is still there", "Delete the line `raise NotImplementedError`."),
    "syntax_error": (
        "Python cannot read the code box",
        "Look at the line that Python names, and at the line above it.",
    ),
    "never_reached": (
        "A line after a return",
        "The `return` above it ends the function at once. Do all the steps first, and then use one `return`.",
    ),
    "unused_parameter": ("A parameter is not used", "The right result depends on it."),
    "parameter_replaced": (
        "A parameter is overwritten",
        "A parameter already has a value when your function starts. If you overwrite it, that value is lost.",
    ),
    "opposite": ("The opposite answer", "Every answer is the opposite of the right one. Read the question again."),
    "constant": (
        "Always the same result",
        "Your function gives this same result in every case. Is a value that you need overwritten, or never stored?",
    ),
    "changed_argument": (
        "The given board is changed",
        "Do not change the board that you are given. Make a copy with `.copy()`, and change only the copy. A line such "
        "as `new_board = board` copies nothing: it gives the same board a second name.",
    ),
    "view_for_copy": (
        "A slice is not a copy",
        "A slice such as `board[:]` shares its cells with `board`. When you write to it, you change the board that you "
        "were given. Only `board.copy()` makes a separate board.",
    ),
    "changed_given": (
        "A given value is changed",
        "Do not change a value that you are given. Make a new value, or a copy, and change only that.",
    ),
    "given_not_changed": (
        "The given value is not changed",
        "This function must change the value that it is given. Your function leaves that value as it was.",
    ),
    "return_for_print": ("return instead of print", "This function must show its result with `print`."),
    "changed_list": (
        "The given list is changed",
        "Do not change the list that you are given. Make a copy with `.copy()`, and change only the copy.",
    ),
    # Not finishing
    "endless_loop": (
        "A loop that does not end",
        "Your `while` loop was still running. Each round must change something that its test looks at.",
    ),
    "endless_recursion": (
        "A function that calls itself",
        "Your function calls itself, or calls a function that calls it back, and that never ends.",
    ),
    "too_slow": ("Far too much work", "It does far more work than it needs to. Is a range or a list much too long?"),
    "long_step": (
        "One very long step",
        "It was stopped in the middle of one very long step. Is a number very large, or a `sleep` very long?",
    ),
    "ended_python": ("Python ended", "Python itself ended while it was running."),
    "used_input": ("input()", "Nobody can type an answer here. Your function gets its values from its parameters."),
    "used_exit": ("exit()", "`exit()` ends all of Python. To leave a function, use `return`."),
    # What it returns
    "no_return": ("No return", "Your function ends without a `return`, so its result is `None`."),
    "returned_none": ("A return without a value", "This `return` gives back `None`. It needs a real value after it."),
    "print_for_return": (
        "print instead of return",
        "`print` shows something to you, but it does not return it. Give your result back with `return`.",
    ),
    "return_on_some_paths": (
        "A return is missing",
        "In this case your function gets to its end, and no `return` has run. Python then returns `None`. "
        "Every way through the function needs a `return`.",
    ),
    "return_in_loop": (
        "A return inside the loop",
        "This `return` is inside the loop, so it ends the loop too early. Move it to the left, so that it comes after "
        "the loop.",
    ),
    "wrong_kind": (
        "The wrong kind of value",
        "That is the wrong kind of value. Compare what you return with what the exercise asks for.",
    ),
    "part_for_whole": (
        "Only a part of the result",
        "That can be only one part of the result. Return all of its parts.",
    ),
    "board_of_lists": (
        "A list of lists",
        "A list of lists cannot be read as `board[y, x]`. Make the board with NumPy.",
    ),
    "board_of_floats": ("A board of floats", "NumPy makes floats, such as `0.0`, unless you give it `dtype=int`."),
    "board_not_integers": ("A board without integers", "The cells of a board are whole numbers. Use `dtype=int`."),
    "board_shape": ("A board of the wrong size", "A board always has 20 rows, and each row has 10 cells."),
    "shared_board": (
        "One board for every call",
        "Two games would share one board. Make the array inside the function, so each call makes a new one.",
    ),
    "float_for_int": (
        "A float instead of a whole number",
        "A number with a decimal point is a float. `/` always makes a float. `//` makes a whole number.",
    ),
    "plain_tuple": (
        "A plain tuple",
        "Brackets alone make a plain tuple, with no field names. Write a name, such as `Piece`, before them.",
    ),
    "text_for_value": (
        "Text instead of a value",
        "This function must not return text, even if an example did. "
        "Return the kind of value that the exercise asks for.",
    ),
    "no_wrap_around": ("A direction outside 0 to 3", "A direction must stay from 0 to 3."),
    # Names
    "misspelled_name": ("A misspelled name", "A name must have exactly the same letters everywhere."),
    "name_not_defined": (
        "An unknown name",
        "A variable needs a value before you use it. If this is a function or a constant from another code box, run "
        "that box first. If you mean text, put it in quotes.",
    ),
    "kept_between_calls": (
        "A variable outside the function",
        "It keeps what earlier calls put into it. Make it inside your function, so that each call starts again.",
    ),
    "another_cells_variable": (
        "A variable from another code box",
        "That variable keeps the value that the other box gave it. Use your function's parameters, and the variables "
        "that it makes itself.",
    ),
    "text_without_quotes": ("Text without quotes", "Text needs quotes around it. Without them, it is a name."),
    "name_in_quotes": ("A name in quotes", "Quotes make text. To use the value of a name, write it with no quotes."),
    "used_before_set": ("A variable with no value yet", "Give the variable a value first, higher up in the function."),
    "set_on_some_paths": (
        "A variable that is not always set",
        "The variable needs a value in every case. Give it one before the `if` or the loop.",
    ),
    "name_hides_function": (
        "A variable with a function's name",
        "That is also the name of a function that you call. Give your variable another name.",
    ),
    "field_without_owner": ("A field on its own", "A field needs the name of its tuple, and a dot, before it."),
    "not_unpacked": ("A pair is not taken apart", "Take the pair apart into two names first, as in `a, b = pair`."),
    "unknown_field": ("An unknown field", "You can use only the fields that this tuple has."),
    "has_no_fields": ("A field of the wrong value", "That kind of value does not have this field."),
    "value_not_used": ("A value is never used", "Did you mean to use it, or to return it?"),
    "loop_variable_unused": ("A loop variable is not used", "Without it, each round looks at the same place."),
    # Calls
    "function_not_called": (
        "A function that is not called",
        "A function's name alone does not run it. Put round brackets after it, with any arguments inside.",
    ),
    "function_as_method": ("A dot before a function", "The course's functions have no dot before them."),
    "wrong_arguments": ("Wrong arguments in a call", "Your call has too many arguments, or too few."),
    "wrong_argument": ("The wrong kind of argument", "Look at what you put in the brackets of this call."),
    "arguments_swapped": ("Swapped arguments", "The arguments of your call are swapped. Their order matters."),
    "result_not_kept": ("A result is thrown away", "Keep the new value in a variable, with `=`, or return it."),
    "round_brackets": (
        "Round brackets for square ones",
        "Round brackets call a function. To get an item from a list or a table, use square brackets.",
    ),
    "square_brackets": (
        "Square brackets for round ones",
        "There are square brackets after a function. Call a function with round brackets.",
    ),
    "called_a_record": (
        "A small letter for a capital",
        "This variable is not a function. To make a new value of its kind, write the name with a capital letter. To "
        "read one of its fields, use a dot.",
    ),
    "called_a_value": (
        "Brackets after a value",
        "There are round brackets after something that is not a function. To read a value, use no brackets. To set "
        "one, use `=`.",
    ),
    # Values
    "array_truth": (
        "A test on a whole array",
        "A test on a whole row or board gives many answers, one for each cell. `if`, `and`, `or` and `not` need one "
        "answer. Test a single cell, `board[y, x]`, or ask about a row with `in`, `.all()` or `.any()`.",
    ),
    "word_for_test": ("A value instead of a test", "Each side of `or` and `and` needs a whole test, with `==`."),
    "compared_for_assigned": ("== instead of =", "`==` only asks a question. To store a value, use one `=`."),
    "assigned_to_tuple": (
        "Changing a tuple",
        "This line tries to change a part of a tuple. A tuple cannot be changed. Make a new one, with the values "
        "that you want.",
    ),
    "tuple_as_list": (
        "A tuple instead of a list",
        "Round brackets make a tuple, which cannot grow. Start a list with square brackets: `[]`.",
    ),
    "loop_over_number": (
        "One number after in",
        "After `in`, Python needs several values. `range(...)` makes them from one number.",
    ),
    "range_of_a_list": (
        "A list used as a number",
        "Python needs one number here, and got several values. `len(...)` tells you how many there are.",
    ),
    "extend_for_append": (
        "One item added with += or extend",
        "`+=` and `extend` add a whole list to a list. To add one item, use `append`.",
    ),
    "number_as_list": (
        "A number used as a list",
        "A value here is one number, and you use it like a list. Look at what each parameter and variable holds.",
    ),
    "piece_for_number": (
        "A piece used as a number",
        "You use a whole piece where Python needs one of its numbers, such as `piece.y` or `piece.shape`.",
    ),
    "pair_as_number": (
        "A pair used as a number",
        "You use a tuple where Python needs one number. Take the numbers out first, as in `x, y = cell`.",
    ),
    "mixed_kinds": (
        "Values that do not go together",
        "Python cannot do that with these two. Look at what each one holds, and at which number you need from it.",
    ),
    "unpacking": (
        "Too many or too few names",
        "The number of names before `=` or `in` must be the same as the number of values.",
    ),
    "used_none": (
        "None used as a value",
        "Python cannot work with `None` here. Find the line that gave you that value.",
    ),
    "append_gives_none": (
        "append gives None",
        "It changes the list itself. Call it on a line of its own, with no `=` and no `return`.",
    ),
    "changed_while_looping": (
        "A list is changed in its own loop",
        "You remove items from the list that your loop goes through, so the loop skips some. Build a new list instead.",
    ),
    "no_such_method": (
        "An unknown method",
        "A list grows with `.append(...)`, and `len(...)` gives its length. An array cannot grow or shrink, but you "
        "can copy its rows with `=`.",
    ),
    "two_indexes": ("Two indexes for a list", "A list or a tuple takes one number in its square brackets."),
    "index_out_of_range": (
        "An index outside the array",
        "Counting starts at 0, and the row comes first. For example, a board's last cell is `board[19, 9]`.",
    ),
    "index_past_the_end": (
        "An index past the end",
        "The first index is 0, and the last is one less than the length. An empty list has no index at all.",
    ),
    "no_such_key": ("A key that is not there", "You can look up only the keys that a table has."),
    "nothing_to_choose": ("An empty list", "The list is empty in this case, so there is nothing to take from it."),
    "divided_by_zero": ("Dividing by zero", "In this case the number after `/`, `//` or `%` is 0."),
    "given_board_ignored": ("A new board", "You use a new, empty board. Use the `board` that you are given."),
    # Drawing
    "own_canvas": ("A new canvas", "You make a new canvas, which nobody sees. Paint on the one that you are given."),
    "canvas_setting": ("An unknown canvas setting", "Only a setting, such as `fill_style`, takes `=`."),
    "not_a_color": (
        "Not a color",
        'A color is text, such as `"red"` or `"#ff0000"`. Check the spelling of its name. `COLORS` has a color for '
        "each shape's number.",
    ),
    # A part of a line, found by changing it
    "bound_off_by_one": ("Off by one", "This goes one too far, or stops one too early. Try the first and last values."),
    "number_off_by_one": ("A number is off by one", "This number is one too large, or one too small."),
    "test_inverted": (
        "An opposite test",
        "This test is true when it should be false, and false when it should be true.",
    ),
    "true_for_false": ("True and False swapped", "You have mixed up `True` and `False`."),
    "test_not_needed": ("An extra test", "This test changes the result when it should not. Do you need it at all?"),
    "wrong_comparison": ("A wrong comparison", "This is not the right way to compare these two values."),
    "and_or": ("and and or mixed up", "`and` needs all of its tests to be true. `or` needs only one of them."),
    "tests_in_wrong_order": (
        "Tests in the wrong order",
        "Python does these tests from left to right. The first one must make sure that the next one is safe.",
    ),
    "wrong_operator": ("A wrong operator", "The sign between the two parts is not the right one."),
    "wrong_sign": ("Plus and minus mixed up", "This number goes in the wrong direction. Check plus and minus."),
    "missing_brackets": (
        "Brackets in a calculation",
        "Python does `*`, `//` and `%` before `+` and `-`. Use brackets to say what comes first.",
    ),
    "swapped": ("Two things swapped", "Two things in it are in the wrong order."),
    "wrong_function": ("A wrong function", "This is not the function that you need here."),
    "wrong_variable": ("A wrong variable", "This name does not hold the value that you need here. Another one does."),
    "position_for_item": (
        "A position instead of an item",
        "This is a position in your list: 0, 1, 2 and so on. You need the item that is at that position.",
    ),
    "fixed_number": ("A fixed number", "You use a fixed number here, where you need a variable or a constant."),
    "part_not_needed": ("An extra part", "This does more than it should. One part of it is not needed."),
    "wrong_part": ("A wrong value", "This does not give the value that you need here."),
    "wrong_test": ("A wrong test", "This test does not ask the question that you need here."),
    "wrong_range": ("A loop over the wrong values", "Your loop does not go through the values that you need here."),
    "wrong_number": ("A wrong number", "This is not the number that you need here."),
    "variable_for_fixed": (
        "A variable instead of a fixed number",
        "This changes from case to case. Here you need a place that is always the same.",
    ),
    "wrong_start": (
        "A wrong value to start from",
        "In some cases no value in your loop can beat this one, so none is chosen.",
    ),
    "wrong_text": ("A wrong word", "This text is not exactly the one that the exercise gives."),
    "call_missing": (
        "A call is missing",
        "You use this value as it is, but it must go through a function first. Which function makes what you need?",
    ),
    "calculation_unfinished": ("A calculation is not finished", "This number needs one more step of calculation."),
    "test_unfinished": ("A test is not finished", "This test is not enough. It needs one more part."),
    "whole_for_part": ("The whole instead of a part", "You use all of this value, where you need only one part of it."),
    # A step, found by adding it
    "step_missing_before": (
        "A step is missing",
        "A step is missing before this line. Compare your steps with the exercise.",
    ),
    "step_missing_after": (
        "A step is missing",
        "A step is missing after this line. Compare your steps with the exercise.",
    ),
    "test_missing": ("An if is missing", "This line runs every time, and it should run only in some cases."),
    # A whole line, found by changing or moving it
    "line_not_needed": ("An extra line", "This line does something that should not happen."),
    "wrong_order": ("Steps in the wrong order", "This line runs too early or too late. Check the order of your steps."),
    "indented_too_far": (
        "A line is indented too far",
        "This line is inside a loop or an `if`, and it must come after it.",
    ),
    "not_indented": (
        "A line is not indented enough",
        "This line comes after a loop or an `if`, but it should be inside it. Check the spaces before it.",
    ),
    "not_reset": (
        "Not set again in each round",
        "This line runs before the loop, so the next round starts with an old value. Each round needs it again.",
    ),
    "reset_each_round": (
        "Set again in each round",
        "This line runs in every round of the loop, so the work of the earlier rounds is lost. It should run once.",
    ),
    "total_replaced": ("A total is overwritten", "This line replaces the old value. It should add to it."),
    "if_for_elif": (
        "if instead of elif",
        "This `if` is tested even when an `if` above it was true. `elif` is tested only when they were all false.",
    ),
    "else_of_last_if": (
        "An else after several ifs",
        "This `else` belongs only to the last `if`. So it runs even when one of the others was true. Use `elif`.",
    ),
    "not_updated": (
        "The loop tests an old value",
        "Your loop tests a variable that you set only once, before the loop. Each round must set it again.",
    ),
    "elif_for_if": ("elif instead of if", "An `elif` is skipped when a test above it was true. Here you need both."),
    "if_for_while": ("if instead of while", "An `if` runs its lines only once. Here they must be repeated."),
    "break_for_skip": ("The loop ends too early", "This line ends the whole loop, and not only this round."),
    "return_for_break": (
        "return instead of break",
        "`return` ends the whole function, so the outer loop stops too. `break` ends only the inner loop.",
    ),
    "loop_goes_on": (
        "The loop does not stop",
        "Your loop goes on after it has found its answer. It should stop there.",
    ),
}
# The same slips, for an exercise that is not about the game.
_GENERAL_WORDS = {
    "array_truth": (
        "A test on a whole array",
        "A test on a whole array gives many answers, one for each item. `if`, `and`, `or` and `not` need one answer. "
        "Test a single item, or use `in`, `.all()` or `.any()`.",
    ),
    "index_out_of_range": (
        "An index outside the array",
        "The first index is 0, and the last is one less than the size.",
    ),
    "pair_as_number": ("A tuple used as one value", "Python cannot use a whole tuple here. Take its items out first."),
    "endless_recursion": (
        "A function that calls itself",
        f"It was stopped when {DEEPEST} calls were inside each other. Is there a case in which it does not call "
        "itself? Does each call get nearer to that case?",
    ),
}
_USAGES = {
    "append": "`append` takes one thing, so a pair needs brackets of its own: `.append((x, y))`.",
    "fill_rect": "The call is `canvas.fill_rect(left, top, width, height)`.",
    "_replace": "`_replace` needs the name of the field, and `=`, before each value.",
}


def general(id: str, detail: str = "", line: int | None = None) -> Diagnosis:
    return Diagnosis(id, *WORDS[id], detail, line)


def without_the_game(found: Diagnosis) -> Diagnosis:
    title, advice = _GENERAL_WORDS.get(found.id, (found.title, found.advice))
    return replace(found, title=title, advice=advice)


def usage(name: str) -> str:
    """A sentence on how to call it, if it is one of the course's."""
    if callable(function := FUNCTIONS.get(name) or CONSTANTS.get(name)):
        return f"The call is `{name}({', '.join(inspect.signature(function).parameters)})`."
    return _USAGES.get(name, "")
