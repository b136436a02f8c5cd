"""The words for a cell that Python cannot read: by id, a title, and advice that fits anybody with that slip."""

from tetris_edu._language import N_

WORDS = {
    # Characters
    "wide_mark": (
        N_("A mark from another keyboard"),
        N_("Python needs the marks of the English keyboard. Switch your keyboard to English, and type it again."),
    ),
    "curly_quote": (
        N_("A curly quote"),
        N_(
            "Python needs straight quotes: `\"` or `'`. Curly ones come from a document, or from a Chinese keyboard. "
            "Type both quotes again, with the English keyboard."
        ),
    ),
    "hidden_character": (
        N_("A character that you cannot see"),
        N_(
            "It comes from pasted text, or from a Chinese keyboard. Delete the spaces here, and type them again with "
            "the English keyboard."
        ),
    ),
    "strange_character": (N_("A character that Python does not use"), N_("Delete it, or put it inside quotes.")),
    # Quotes and brackets
    "open_quote": (N_("A quote is not closed"), N_("Text must end on the same line, with the same kind of quote.")),
    "words_without_quotes": (
        N_("Words without quotes"),
        N_(
            "If these words are text, they need quotes around them. If they are variables, put a comma or a sign "
            "between them."
        ),
    ),
    "open_docstring": (
        N_("Three quotes are not closed"),
        N_("A docstring needs three quotes at its start and at its end."),
    ),
    "open_bracket": (
        N_("A bracket is not closed"),
        N_("Count the brackets. Each one that opens needs one that closes."),
    ),
    "extra_bracket": (N_("A bracket closes nothing"), N_("Delete it, or add the opening bracket that is missing.")),
    "wrong_bracket": (
        N_("Two brackets do not match"),
        N_("Close each bracket with its own kind. Close the inner one first."),
    ),
    # Indentation
    "needs_indent": (
        N_("A line must be indented"),
        N_("The lines that belong to a line with a colon start four spaces further right."),
    ),
    "empty_block": (
        N_("Nothing comes after a colon"),
        N_("Write at least one line under it, four spaces further right."),
    ),
    "extra_indent": (
        N_("A line is too far right"),
        N_(
            "A line goes further right only after a line that ends with a colon. Make the two lines start at one place."
        ),
    ),
    "uneven_indent": (N_("The lines do not line up"), N_("Use four spaces for each level: 4, 8, 12.")),
    "tabs_and_spaces": (
        N_("Tabs and spaces are mixed"),
        N_("Delete the space at the start of each line, and type it again."),
    ),
    "return_outside": (
        N_("A return outside the function"),
        N_(
            "`return` must be inside a function. Indent it, and any other line of the function, further than the `def`."
        ),
    ),
    "break_outside": (
        N_("Not inside a loop"),
        N_("`break` and `continue` must be indented under a `for` or a `while`."),
    ),
    "else_alone": (
        N_("An else without its if"),
        N_(
            "`else` and `elif` start at the same place as their `if`. Every line between them must be further right, "
            "and `else` comes last."
        ),
    ),
    # Lines that start a block
    "missing_colon": (
        N_("A colon is missing"),
        N_("A line that starts with `def`, `if`, `elif`, `else`, `for` or `while` must end with `:`."),
    ),
    "extra_colon": (
        N_("An extra colon"),
        N_("A colon ends only a line such as `def`, `if`, `for` or `while`. Delete it."),
    ),
    "else_with_test": (N_("A test after else"), N_("`else:` has no test. For another test, use `elif`.")),
    "missing_test": (
        N_("A test is missing"),
        N_("`if`, `elif` and `while` need a test. For all other cases, use `else:`."),
    ),
    "missing_def": (N_("def is missing"), N_("A function starts with `def`, as in `def double(number):`.")),
    "def_line": (
        N_("A def line of the wrong form"),
        N_(
            "After `def` comes one name. Then come round brackets, with only names and commas in them, as in "
            "`def add(a, b):`."
        ),
    ),
    "for_line": (N_("A for line of the wrong form"), N_("A loop needs a name, and `in`, as in `for x in range(10):`.")),
    # Signs and words
    "assigned_for_compared": (
        N_("= instead of =="),
        N_("One `=` stores a value. To ask if two things are equal, use `==`."),
    ),
    "return_with_equals": (
        N_("= after return"),
        N_("`return` needs only the value, with no `=`, as in `return x + 1`."),
    ),
    "cannot_assign": (
        N_("The left of = is not a variable"),
        N_(
            "The name that gets the value goes on the left, as in `y = x + 1`. An item of a list or an array needs "
            "square brackets, as in `row[x] = 0`."
        ),
    ),
    "keyword_as_name": (N_("One of Python's own words"), N_("Python keeps this word for itself. Choose another name.")),
    "misspelled_keyword": (
        N_("A misspelled word"),
        N_("Python's own words need exactly the right letters, all small."),
    ),
    "other_language": (
        N_("Python writes this another way"),
        N_("Change it, and look for more of the same in the code box."),
    ),
    "half_comparison": (
        N_("Half a test"),
        N_("Each side of `and` and `or` needs a whole test, as in `x >= 0 and x < 10`."),
    ),
    "unfinished_line": (N_("A line is not finished"), N_("Something must come after this, on the same line.")),
    "missing_comma": (
        N_("Something is missing between two values"),
        N_("Is a comma missing, or a sign such as `*` or `.`?"),
    ),
    "value_after_keyword": (
        N_("Two values after one ="),
        N_(
            "If they are one tuple, put brackets around them, as in `my_guess=(8, 3)`. If not, every value after the "
            "first `=` needs its own name and `=`."
        ),
    ),
    "missing_sign": (
        N_("Something is missing between two words"),
        N_(
            "Is a sign missing, such as `=`, `*` or `,`? A name cannot have a space in it, or start with a digit. A "
            "note for people needs `#` before it."
        ),
    ),
    "leading_zero": (N_("A number that starts with 0"), N_("Write a whole number with no 0 before it: `7`, not `07`.")),
}
