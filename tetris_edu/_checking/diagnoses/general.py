"""The words for slips that can be made in any exercise: by id, a title for the teacher and advice for the student."""

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis

WORDS = {
    # The function as a whole
    "borrowed": ("The course's own function", "Write the steps yourself."),
    "wrong_parameters": ("Wrong parameters", "Use the first line that the exercise gives you."),
    "raise_left_in": ("The raise is still there", "Delete the line `raise NotImplementedError`."),
    "syntax_error": ("Python cannot read the cell", "Look at the line that Python names, and at the line above it."),
    "unused_parameter": ("A parameter is not used", "The result depends on every parameter."),
    "opposite": ("The opposite answer", "Every answer is the opposite of the right one. Read the question again."),
    "constant": (
        "Always the same result",
        "Your function gives this same result whatever it is given. Is a value that you need overwritten, or never "
        "stored?",
    ),
    "changed_argument": (
        "The given board is changed",
        "Your function changed the board that it was given. Leave that one alone, and change a copy made with "
        "`board.copy()`. A line such as `new_board = board` copies nothing: it gives the same board a second name.",
    ),
    "view_for_copy": (
        "A slice is not a copy",
        "A slice such as `board[:]` is a view of the same cells, so writing to it changed the board that you were "
        "given. Only `board.copy()` makes a separate board.",
    ),
    "changed_list": ("The given list is changed", "Leave that list alone, and change a copy made with `.copy()`."),
    # Not finishing
    "endless_loop": (
        "A loop that does not end",
        "Your `while` loop was still running. Each round must change something that its test looks at, and store it.",
    ),
    "endless_recursion": (
        "A function that calls itself",
        "Your function calls itself, or calls a function that calls it back, and that never ends.",
    ),
    "too_slow": ("Far too much work", "It does far more work than it needs to. Is a range or a list much too long?"),
    "long_step": ("One very long step", "It was stopped in the middle of one very long step. Is a number very large?"),
    "kept_waiting": ("Waiting", "It was stopped because it kept waiting. Is there a `sleep` in it?"),
    "out_of_memory": ("Too much memory", "It was stopped because it took too much memory. Does a list keep growing?"),
    "ended_python": ("Python ended", "Python itself ended while it was running."),
    "used_input": ("input()", "Nobody is there to type. The values come in through your function's parameters."),
    "used_exit": ("exit()", "`exit()` ends all of Python. To leave a function, use `return`."),
    # What it returns
    "no_return": ("No return", "A function gives back `None` unless `return` hands back a value."),
    "print_for_return": (
        "print instead of return",
        "`print` shows a value to you, but the game never gets it. Hand it back with `return`.",
    ),
    "return_on_some_paths": (
        "A return is missing",
        "In this case your function gets to its end without meeting a `return`, and Python then returns `None`. "
        "Every way through the function needs a `return`.",
    ),
    "return_in_loop": (
        "A return inside the loop",
        "Your loop always returns in its first round. A `return` that needs all the rounds belongs after the loop.",
    ),
    "wrong_kind": (
        "The wrong kind of value",
        "That is the wrong kind of value. Compare each `return` with what the docstring asks for.",
    ),
    "board_of_lists": (
        "A list of lists",
        "A list of lists cannot be read as `board[y, x]`. Make the board with NumPy.",
    ),
    "board_of_floats": ("A board of floats", "NumPy makes floats, such as `0.0`, unless you give it `dtype=int`."),
    "board_not_integers": ("A board without integers", "The cells of a board are integers: `dtype=int`."),
    "board_shape": ("A board of the wrong shape", "Rows come first, and a board keeps all 20 of them."),
    "shared_board": (
        "One board for every call",
        "Two games would share one board. Make the array inside the function, so each call makes a new one.",
    ),
    "float_for_int": (
        "A float instead of a whole number",
        "A number with a decimal point is a float. `/` always makes one; `//` makes a whole number.",
    ),
    "plain_tuple": (
        "A plain tuple",
        "Brackets alone make a plain tuple, which has no field names. Put `Piece` or `State` before them.",
    ),
    "text_for_value": ("Text instead of a value", "Quotes make text. Return the value itself, with no quotes."),
    "no_wrap_around": (
        "A direction outside 0 to 3",
        "A direction must wrap round, to stay from 0 to 3. Work it out, then take `% 4`.",
    ),
    # Names
    "misspelled_name": ("A misspelled name", "A name must have exactly the same letters everywhere."),
    "name_not_defined": (
        "An unknown name",
        "If another cell makes the name, run that cell first. If it is meant as text, put it in quotes.",
    ),
    "used_before_set": (
        "A variable with no value yet",
        "Give the variable a value earlier in the function, outside any `if`. Do not give a variable the name of a "
        "function that you call.",
    ),
    "field_without_owner": ("A field on its own", "A field needs its tuple and a dot before it."),
    "unknown_field": ("An unknown field", "A `Piece` or a `State` has only its own fields, in `_replace` too."),
    "loop_variable_unused": ("A loop variable is not used", "Without it, each round looks at the same place."),
    # Calls
    "function_not_called": (
        "A function that is not called",
        "A function's name alone does not run it. Put brackets after it, with its arguments inside.",
    ),
    "function_as_method": ("A dot before a function", "The course's functions have no dot before them."),
    "wrong_arguments": ("Wrong arguments in a call", "A call needs the right number of things in its brackets."),
    "not_a_piece": ("Something else instead of a piece", "Give the whole piece, in the right place in the brackets."),
    "result_not_kept": ("A result is thrown away", "Keep the new value in a variable, with `=`, or return it."),
    "round_brackets": (
        "Round brackets for square ones",
        "Round brackets call a function. To look something up, use square brackets, as in `board[y, x]`.",
    ),
    "square_brackets": (
        "Square brackets for round ones",
        "There are square brackets after a function. A function has to be called first, with round brackets.",
    ),
    "called_a_value": (
        "Brackets after a value",
        "There are round brackets after something that is not a function. A field is read without them (`piece.x`), "
        'a setting is set with `=` (`canvas.fill_style = "red"`), and a new piece is made with `Piece`, with a '
        "capital.",
    ),
    # Values
    "array_truth": (
        "A test on a whole array",
        "A test on a whole row or board gives many answers, one for each cell, and `if`, `and`, `or` and `not` need "
        "one. Test a single cell, `board[y, x]`, or ask about a row with `in`, `.all()` or `.any()`.",
    ),
    "word_for_test": ("Text instead of a test", "Each side of `or` and `and` needs a whole test, with `==`."),
    "compared_for_assigned": ("== instead of =", "`==` only asks a question. To store a value, use one `=`."),
    "assigned_to_tuple": (
        "Changing a tuple",
        "A tuple cannot be changed, and a `Piece` and a `State` are tuples. Make a new one with the values you want.",
    ),
    "tuple_as_list": (
        "A tuple instead of a list",
        "Round brackets make a tuple, which cannot grow. Start a list with square brackets: `[]`.",
    ),
    "loop_over_number": (
        "A loop over one number",
        "One number was used where several are needed. To count in a `for` loop, use `range(...)`.",
    ),
    "number_as_list": (
        "A number used as a list",
        "A value here is one number, and you treat it as a list. Look at what each parameter and variable holds.",
    ),
    "piece_for_number": (
        "A piece used as a number",
        "A whole piece was used where one of its numbers is needed, such as `piece.y` or `piece.shape`.",
    ),
    "pair_as_number": (
        "A pair used as a number",
        "A tuple was used where one number is needed. Take it apart first, as in `x, y = cell`.",
    ),
    "unpacking": (
        "Too many or too few names",
        "The number of names before `=` or `in` must match the number of values. A cell has two, and a piece four.",
    ),
    "used_none": (
        "None used as a value",
        "A value here is `None`. That is what you get from a function with no `return`, and from `.append(...)`, "
        "which changes its list and gives nothing back.",
    ),
    "append_gives_none": ("append gives None", "`append` changes its list, and gives back `None`. Call it by itself."),
    "no_such_method": (
        "No such method",
        "A list grows with `.append(...)`, and `len(...)` gives its length. An array cannot grow or shrink: you copy "
        "its rows with `=`.",
    ),
    "index_out_of_range": (
        "An index outside the board",
        "You use a row or column that the board does not have. It is `board[y, x]`, row first.",
    ),
    "given_board_ignored": ("A new board", "You use a new, empty board. Use the `board` that you are given."),
    # Drawing
    "own_canvas": ("A new canvas", "You make a new canvas, which nobody sees. Paint on the one that you are given."),
    "canvas_setting": ("An unknown canvas setting", "Only a setting, such as `fill_style`, takes `=`."),
    "not_a_color": (
        "Not a colour",
        'A colour is text, such as `"red"` or `"#ff0000"`. `COLORS[shape]` looks one up, with no quotes round it.',
    ),
    # One small change away from right
    "bound_off_by_one": ("Off by one", "Something is one too far, or one too short. Try the first and last values."),
    "test_inverted": ("A test the wrong way round", "The test is the wrong way round."),
    "wrong_operator": ("A wrong operator", "Look at the sign or the word that joins the parts."),
    "swapped": ("Two things swapped", "Two things have changed places."),
    "wrong_variable": ("A wrong variable", "One name should be another."),
    "fixed_number": ("A fixed number", "There is a fixed number where a variable or a constant belongs."),
    "break_for_skip": ("break instead of continue", "`break` ends the whole loop, and not only this round."),
}


def general(id: str, detail: str = "", line: int | None = None, quoted: str = "") -> Diagnosis:
    return Diagnosis(id, *WORDS[id], detail, line, quoted)
