"""The words for slips that can be made in any exercise: by id, a title for the teacher and advice for the student.

The advice may be read in the first lesson, so a name from a later one belongs in a diagnosis's detail.
The tables hold English, and the functions below them translate it.
"""

import inspect
from dataclasses import replace

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis
from tetris_edu._course import CONSTANTS, FUNCTIONS
from tetris_edu._language import N_, _
from tetris_edu._running.watchdog import DEEPEST

WORDS = {
    # The function as a whole
    "borrowed": (N_("The model answer itself"), N_("Write the steps yourself.")),
    "wrong_parameters": (N_("Wrong parameters"), N_("Use the first line that the exercise gives you.")),
    "raise_left_in": (N_("The raise is still there"), N_("Delete the line `raise NotImplementedError`.")),
    "syntax_error": (
        N_("Python cannot read the code box"),
        N_("Look at the line that Python names, and at the line above it."),
    ),
    "never_reached": (
        N_("A line after a return"),
        N_("The `return` above it ends the function at once. Do all the steps first, and then use one `return`."),
    ),
    "unused_parameter": (N_("A parameter is not used"), N_("The right result depends on it.")),
    "parameter_replaced": (
        N_("A parameter is overwritten"),
        N_("A parameter already has a value when your function starts. If you overwrite it, that value is lost."),
    ),
    "opposite": (
        N_("The opposite answer"),
        N_("Every answer is the opposite of the right one. Read the question again."),
    ),
    "constant": (
        N_("Always the same result"),
        N_(
            "Your function gives this same result in every case. Is a value that you need overwritten, or never stored?"
        ),
    ),
    "changed_argument": (
        N_("The given board is changed"),
        N_(
            "Do not change the board that you are given. Make a copy with `.copy()`, and change only the copy. A line "
            "such as `new_board = board` copies nothing: it gives the same board a second name."
        ),
    ),
    "view_for_copy": (
        N_("A slice is not a copy"),
        N_(
            "A slice such as `board[:]` shares its cells with `board`. When you write to it, you change the board that "
            "you were given. Only `board.copy()` makes a separate board."
        ),
    ),
    "changed_given": (
        N_("A given value is changed"),
        N_("Do not change a value that you are given. Make a new value, or a copy, and change only that."),
    ),
    "given_not_changed": (
        N_("The given value is not changed"),
        N_("This function must change the value that it is given. Your function leaves that value as it was."),
    ),
    "return_for_print": (N_("return instead of print"), N_("This function must show its result with `print`.")),
    "changed_list": (
        N_("The given list is changed"),
        N_("Do not change the list that you are given. Make a copy with `.copy()`, and change only the copy."),
    ),
    # Not finishing
    "endless_loop": (
        N_("A loop that does not end"),
        N_("Your `while` loop was still running. Each round must change something that its test looks at."),
    ),
    "endless_recursion": (
        N_("A function that calls itself"),
        N_("Your function calls itself, or calls a function that calls it back, and that never ends."),
    ),
    "too_slow": (
        N_("Far too much work"),
        N_("It does far more work than it needs to. Is a range or a list much too long?"),
    ),
    "long_step": (
        N_("One very long step"),
        N_("It was stopped in the middle of one very long step. Is a number very large, or a `sleep` very long?"),
    ),
    "ended_python": (N_("Python ended"), N_("Python itself ended while it was running.")),
    "used_input": (
        N_("input()"),
        N_("Nobody can type an answer here. Your function gets its values from its parameters."),
    ),
    "used_exit": (N_("exit()"), N_("`exit()` ends all of Python. To leave a function, use `return`.")),
    # What it returns
    "no_return": (N_("No return"), N_("Your function ends without a `return`, so its result is `None`.")),
    "returned_none": (
        N_("A return without a value"),
        N_("This `return` gives back `None`. It needs a real value after it."),
    ),
    "print_for_return": (
        N_("print instead of return"),
        N_("`print` shows something to you, but it does not return it. Give your result back with `return`."),
    ),
    "return_on_some_paths": (
        N_("A return is missing"),
        N_(
            "In this case your function gets to its end, and no `return` has run. Python then returns `None`. "
            "Every way through the function needs a `return`."
        ),
    ),
    "return_in_loop": (
        N_("A return inside the loop"),
        N_(
            "This `return` is inside the loop, so it ends the loop too early. Move it to the left, so that it comes "
            "after the loop."
        ),
    ),
    "wrong_kind": (
        N_("The wrong kind of value"),
        N_("That is the wrong kind of value. Compare what you return with what the exercise asks for."),
    ),
    "part_for_whole": (
        N_("Only a part of the result"),
        N_("That can be only one part of the result. Return all of its parts."),
    ),
    "board_of_lists": (
        N_("A list of lists"),
        N_("A list of lists cannot be read as `board[y, x]`. Make the board with NumPy."),
    ),
    "board_of_floats": (
        N_("A board of floats"),
        N_("NumPy makes floats, such as `0.0`, unless you give it `dtype=int`."),
    ),
    "board_not_integers": (
        N_("A board without integers"),
        N_("The cells of a board are whole numbers. Use `dtype=int`."),
    ),
    "board_shape": (N_("A board of the wrong size"), N_("A board always has 20 rows, and each row has 10 cells.")),
    "shared_board": (
        N_("One board for every call"),
        N_("Two games would share one board. Make the array inside the function, so each call makes a new one."),
    ),
    "float_for_int": (
        N_("A float instead of a whole number"),
        N_("A number with a decimal point is a float. `/` always makes a float. `//` makes a whole number."),
    ),
    "plain_tuple": (
        N_("A plain tuple"),
        N_("Brackets alone make a plain tuple, with no field names. Write a name, such as `Piece`, before them."),
    ),
    "text_for_value": (
        N_("Text instead of a value"),
        N_(
            "This function must not return text, even if an example did. "
            "Return the kind of value that the exercise asks for."
        ),
    ),
    "no_wrap_around": (N_("A direction outside 0 to 3"), N_("A direction must stay from 0 to 3.")),
    # Names
    "misspelled_name": (N_("A misspelled name"), N_("A name must have exactly the same letters everywhere.")),
    "missing_space": (
        N_("A space is missing"),
        N_(
            "Python's own words need a space on each side, also next to a Chinese name. If not, Python reads both as "
            "one name."
        ),
    ),
    "name_not_defined": (
        N_("An unknown name"),
        N_(
            "A variable needs a value before you use it. If this is a function or a constant from another code box, run"
            " that box first. If you mean text, put it in quotes."
        ),
    ),
    "kept_between_calls": (
        N_("A variable outside the function"),
        N_("It keeps what earlier calls put into it. Make it inside your function, so that each call starts again."),
    ),
    "another_cells_variable": (
        N_("A variable from another code box"),
        N_(
            "That variable keeps the value that the other box gave it. Use your function's parameters, and the "
            "variables that it makes itself."
        ),
    ),
    "text_without_quotes": (N_("Text without quotes"), N_("Text needs quotes around it. Without them, it is a name.")),
    "name_in_quotes": (
        N_("A name in quotes"),
        N_("Quotes make text. To use the value of a name, write it with no quotes."),
    ),
    "used_before_set": (
        N_("A variable with no value yet"),
        N_("Give the variable a value first, higher up in the function."),
    ),
    "set_on_some_paths": (
        N_("A variable that is not always set"),
        N_("The variable needs a value in every case. Give it one before the `if` or the loop."),
    ),
    "name_hides_function": (
        N_("A variable with a function's name"),
        N_("That is also the name of a function that you call. Give your variable another name."),
    ),
    "field_without_owner": (N_("A field on its own"), N_("A field needs the name of its tuple, and a dot, before it.")),
    "not_unpacked": (
        N_("A pair is not taken apart"),
        N_("Take the pair apart into two names first, as in `a, b = pair`."),
    ),
    "unknown_field": (N_("An unknown field"), N_("You can use only the fields that this tuple has.")),
    "has_no_fields": (N_("A field of the wrong value"), N_("That kind of value does not have this field.")),
    "value_not_used": (N_("A value is never used"), N_("Did you mean to use it, or to return it?")),
    "loop_variable_unused": (N_("A loop variable is not used"), N_("Without it, each round looks at the same place.")),
    # Calls
    "function_not_called": (
        N_("A function that is not called"),
        N_("A function's name alone does not run it. Put round brackets after it, with any arguments inside."),
    ),
    "function_as_method": (N_("A dot before a function"), N_("The course's functions have no dot before them.")),
    "wrong_arguments": (N_("Wrong arguments in a call"), N_("Your call has too many arguments, or too few.")),
    "wrong_argument": (N_("The wrong kind of argument"), N_("Look at what you put in the brackets of this call.")),
    "arguments_swapped": (N_("Swapped arguments"), N_("The arguments of your call are swapped. Their order matters.")),
    "result_not_kept": (N_("A result is thrown away"), N_("Keep the new value in a variable, with `=`, or return it.")),
    "round_brackets": (
        N_("Round brackets for square ones"),
        N_("Round brackets call a function. To get an item from a list or a table, use square brackets."),
    ),
    "square_brackets": (
        N_("Square brackets for round ones"),
        N_("There are square brackets after a function. Call a function with round brackets."),
    ),
    "called_a_record": (
        N_("A small letter for a capital"),
        N_(
            "This variable is not a function. To make a new value of its kind, write the name with a capital letter. To"
            " read one of its fields, use a dot."
        ),
    ),
    "called_a_value": (
        N_("Brackets after a value"),
        N_(
            "There are round brackets after something that is not a function. To read a value, use no brackets. To set "
            "one, use `=`."
        ),
    ),
    # Values
    "array_truth": (
        N_("A test on a whole array"),
        N_(
            "A test on a whole row or board gives many answers, one for each cell. `if`, `and`, `or` and `not` need one"
            " answer. Test a single cell, `board[y, x]`, or ask about a row with `in`, `.all()` or `.any()`."
        ),
    ),
    "word_for_test": (
        N_("A value instead of a test"),
        N_("Each side of `or` and `and` needs a whole test, with `==`."),
    ),
    "compared_for_assigned": (N_("== instead of ="), N_("`==` only asks a question. To store a value, use one `=`.")),
    "assigned_to_tuple": (
        N_("Changing a tuple"),
        N_(
            "This line tries to change a part of a tuple. A tuple cannot be changed. Make a new one, with the values "
            "that you want."
        ),
    ),
    "tuple_as_list": (
        N_("A tuple instead of a list"),
        N_("Round brackets make a tuple, which cannot grow. Start a list with square brackets: `[]`."),
    ),
    "loop_over_number": (
        N_("One number after in"),
        N_("After `in`, Python needs several values. `range(...)` makes them from one number."),
    ),
    "range_of_a_list": (
        N_("A list used as a number"),
        N_("Python needs one number here, and got several values. `len(...)` tells you how many there are."),
    ),
    "extend_for_append": (
        N_("One item added with += or extend"),
        N_("`+=` and `extend` add a whole list to a list. To add one item, use `append`."),
    ),
    "number_as_list": (
        N_("A number used as a list"),
        N_("A value here is one number, and you use it like a list. Look at what each parameter and variable holds."),
    ),
    "piece_for_number": (
        N_("A piece used as a number"),
        N_("You use a whole piece where Python needs one of its numbers, such as `piece.y` or `piece.shape`."),
    ),
    "pair_as_number": (
        N_("A pair used as a number"),
        N_("You use a tuple where Python needs one number. Take the numbers out first, as in `x, y = cell`."),
    ),
    "mixed_kinds": (
        N_("Values that do not go together"),
        N_("Python cannot do that with these two. Look at what each one holds, and at which number you need from it."),
    ),
    "unpacking": (
        N_("Too many or too few names"),
        N_("The number of names before `=` or `in` must be the same as the number of values."),
    ),
    "used_none": (
        N_("None used as a value"),
        N_("Python cannot work with `None` here. Find the line that gave you that value."),
    ),
    "append_gives_none": (
        N_("append gives None"),
        N_("It changes the list itself. Call it on a line of its own, with no `=` and no `return`."),
    ),
    "changed_while_looping": (
        N_("A list is changed in its own loop"),
        N_(
            "You remove items from the list that your loop goes through, so the loop skips some. "
            "Build a new list instead."
        ),
    ),
    "no_such_method": (
        N_("An unknown method"),
        N_(
            "A list grows with `.append(...)`, and `len(...)` gives its length. An array cannot grow or shrink, but you"
            " can copy its rows with `=`."
        ),
    ),
    "two_indexes": (N_("Two indexes for a list"), N_("A list or a tuple takes one number in its square brackets.")),
    "index_out_of_range": (
        N_("An index outside the array"),
        N_("Counting starts at 0, and the row comes first. For example, a board's last cell is `board[19, 9]`."),
    ),
    "index_past_the_end": (
        N_("An index past the end"),
        N_("The first index is 0, and the last is one less than the length. An empty list has no index at all."),
    ),
    "no_such_key": (N_("A key that is not there"), N_("You can look up only the keys that a table has.")),
    "nothing_to_choose": (
        N_("An empty list"),
        N_("The list is empty in this case, so there is nothing to take from it."),
    ),
    "divided_by_zero": (N_("Dividing by zero"), N_("In this case the number after `/`, `//` or `%` is 0.")),
    "given_board_ignored": (N_("A new board"), N_("You use a new, empty board. Use the `board` that you are given.")),
    # Drawing
    "own_canvas": (
        N_("A new canvas"),
        N_("You make a new canvas, which nobody sees. Paint on the one that you are given."),
    ),
    "canvas_setting": (N_("An unknown canvas setting"), N_("Only a setting, such as `fill_style`, takes `=`.")),
    "not_a_color": (
        N_("Not a color"),
        N_(
            'A color is text, such as `"red"` or `"#ff0000"`. Check the spelling of its name. `COLORS` has a color for '
            "each shape's number."
        ),
    ),
    # A part of a line, found by changing it
    "bound_off_by_one": (
        N_("Off by one"),
        N_("This goes one too far, or stops one too early. Try the first and last values."),
    ),
    "number_off_by_one": (N_("A number is off by one"), N_("This number is one too large, or one too small.")),
    "test_inverted": (
        N_("An opposite test"),
        N_("This test is true when it should be false, and false when it should be true."),
    ),
    "true_for_false": (N_("True and False swapped"), N_("You have mixed up `True` and `False`.")),
    "test_not_needed": (
        N_("An extra test"),
        N_("This test changes the result when it should not. Do you need it at all?"),
    ),
    "wrong_comparison": (N_("A wrong comparison"), N_("This is not the right way to compare these two values.")),
    "and_or": (N_("and and or mixed up"), N_("`and` needs all of its tests to be true. `or` needs only one of them.")),
    "tests_in_wrong_order": (
        N_("Tests in the wrong order"),
        N_("Python does these tests from left to right. The first one must make sure that the next one is safe."),
    ),
    "wrong_operator": (N_("A wrong operator"), N_("The sign between the two parts is not the right one.")),
    "wrong_sign": (N_("Plus and minus mixed up"), N_("This number goes in the wrong direction. Check plus and minus.")),
    "missing_brackets": (
        N_("Brackets in a calculation"),
        N_("Python does `*`, `//` and `%` before `+` and `-`. Use brackets to say what comes first."),
    ),
    "swapped": (N_("Two things swapped"), N_("Two things in it are in the wrong order.")),
    "wrong_function": (N_("A wrong function"), N_("This is not the function that you need here.")),
    "wrong_variable": (
        N_("A wrong variable"),
        N_("This name does not hold the value that you need here. Another one does."),
    ),
    "position_for_item": (
        N_("A position instead of an item"),
        N_("This is a position in your list: 0, 1, 2 and so on. You need the item that is at that position."),
    ),
    "fixed_number": (N_("A fixed number"), N_("You use a fixed number here, where you need a variable or a constant.")),
    "part_not_needed": (N_("An extra part"), N_("This does more than it should. One part of it is not needed.")),
    "wrong_part": (N_("A wrong value"), N_("This does not give the value that you need here.")),
    "wrong_test": (N_("A wrong test"), N_("This test does not ask the question that you need here.")),
    "wrong_range": (
        N_("A loop over the wrong values"),
        N_("Your loop does not go through the values that you need here."),
    ),
    "wrong_number": (N_("A wrong number"), N_("This is not the number that you need here.")),
    "variable_for_fixed": (
        N_("A variable instead of a fixed number"),
        N_("This changes from case to case. Here you need a place that is always the same."),
    ),
    "wrong_start": (
        N_("A wrong value to start from"),
        N_("In some cases no value in your loop can beat this one, so none is chosen."),
    ),
    "wrong_text": (N_("A wrong word"), N_("This text is not exactly the one that the exercise gives.")),
    "call_missing": (
        N_("A call is missing"),
        N_("You use this value as it is, but it must go through a function first. Which function makes what you need?"),
    ),
    "calculation_unfinished": (
        N_("A calculation is not finished"),
        N_("This number needs one more step of calculation."),
    ),
    "test_unfinished": (N_("A test is not finished"), N_("This test is not enough. It needs one more part.")),
    "whole_for_part": (
        N_("The whole instead of a part"),
        N_("You use all of this value, where you need only one part of it."),
    ),
    # A step, found by adding it
    "step_missing_before": (
        N_("A step is missing"),
        N_("A step is missing before this line. Compare your steps with the exercise."),
    ),
    "step_missing_after": (
        N_("A step is missing"),
        N_("A step is missing after this line. Compare your steps with the exercise."),
    ),
    "test_missing": (N_("An if is missing"), N_("This line runs every time, and it should run only in some cases.")),
    # A whole line, found by changing or moving it
    "line_not_needed": (N_("An extra line"), N_("This line does something that should not happen.")),
    "wrong_order": (
        N_("Steps in the wrong order"),
        N_("This line runs too early or too late. Check the order of your steps."),
    ),
    "indented_too_far": (
        N_("A line is indented too far"),
        N_("This line is inside a loop or an `if`, and it must come after it."),
    ),
    "not_indented": (
        N_("A line is not indented enough"),
        N_("This line comes after a loop or an `if`, but it should be inside it. Check the spaces before it."),
    ),
    "not_reset": (
        N_("Not set again in each round"),
        N_("This line runs before the loop, so the next round starts with an old value. Each round needs it again."),
    ),
    "reset_each_round": (
        N_("Set again in each round"),
        N_("This line runs in every round of the loop, so the work of the earlier rounds is lost. It should run once."),
    ),
    "total_replaced": (N_("A total is overwritten"), N_("This line replaces the old value. It should add to it.")),
    "if_for_elif": (
        N_("if instead of elif"),
        N_("This `if` is tested even when an `if` above it was true. `elif` is tested only when they were all false."),
    ),
    "else_of_last_if": (
        N_("An else after several ifs"),
        N_("This `else` belongs only to the last `if`. So it runs even when one of the others was true. Use `elif`."),
    ),
    "not_updated": (
        N_("The loop tests an old value"),
        N_("Your loop tests a variable that you set only once, before the loop. Each round must set it again."),
    ),
    "elif_for_if": (
        N_("elif instead of if"),
        N_("An `elif` is skipped when a test above it was true. Here you need both."),
    ),
    "if_for_while": (N_("if instead of while"), N_("An `if` runs its lines only once. Here they must be repeated.")),
    "break_for_skip": (N_("The loop ends too early"), N_("This line ends the whole loop, and not only this round.")),
    "return_for_break": (
        N_("return instead of break"),
        N_("`return` ends the whole function, so the outer loop stops too. `break` ends only the inner loop."),
    ),
    "loop_goes_on": (
        N_("The loop does not stop"),
        N_("Your loop goes on after it has found its answer. It should stop there."),
    ),
}
# The same slips, for an exercise that is not about the game.
_GENERAL_WORDS = {
    "array_truth": (
        N_("A test on a whole array"),
        N_(
            "A test on a whole array gives many answers, one for each item. `if`, `and`, `or` and `not` need one "
            "answer. Test a single item, or use `in`, `.all()` or `.any()`."
        ),
    ),
    "index_out_of_range": (
        N_("An index outside the array"),
        N_("The first index is 0, and the last is one less than the size."),
    ),
    "pair_as_number": (
        N_("A tuple used as one value"),
        N_("Python cannot use a whole tuple here. Take its items out first."),
    ),
    "endless_recursion": (
        N_("A function that calls itself"),
        N_(
            "It was stopped when {deepest} calls were inside each other. Is there a case in which it does not call "
            "itself? Does each call get nearer to that case?"
        ),
    ),
}
_USAGES = {
    "append": N_("`append` takes one thing, so a pair needs brackets of its own: `.append((x, y))`."),
    "fill_rect": N_("The call is `canvas.fill_rect(left, top, width, height)`."),
    "_replace": N_("`_replace` needs the name of the field, and `=`, before each value."),
}


def general(id: str, detail: str = "", line: int | None = None) -> Diagnosis:
    title, advice = WORDS[id]
    return Diagnosis(id, _(title), _(advice), detail, line)


def without_the_game(found: Diagnosis) -> Diagnosis:
    if found.id not in _GENERAL_WORDS:
        return found
    title, advice = _GENERAL_WORDS[found.id]
    return replace(found, title=_(title), advice=_(advice).format(deepest=DEEPEST))


def usage(name: str) -> str:
    """A sentence on how to call it, if it is one of the course's."""
    if callable(function := FUNCTIONS.get(name) or CONSTANTS.get(name)):
        parameters = ", ".join(inspect.signature(function).parameters)
        return _("The call is `{name}({parameters})`.").format(name=name, parameters=parameters)
    return _(_USAGES[name]) if name in _USAGES else ""
