"""The words for a cell that Python cannot read: by id, a title, and advice that fits anybody with that slip."""

WORDS = {
    # Characters
    "wide_mark": (
        "A mark from another keyboard",
        "Python needs the marks of the English keyboard. Switch your keyboard to English, and type it again.",
    ),
    "curly_quote": (
        "A curly quote",
        "Python needs straight quotes: `\"` or `'`. Curly ones come from a document, or from a Chinese keyboard. Type "
        "both quotes again, with the English keyboard.",
    ),
    "hidden_character": (
        "A character that you cannot see",
        "It comes from pasted text, or from a Chinese keyboard. Delete the spaces here, and type them again with the "
        "English keyboard.",
    ),
    "strange_character": ("A character that Python does not use", "Delete it, or put it inside quotes."),
    # Quotes and brackets
    "open_quote": ("A quote is not closed", "Text must end on the same line, with the same kind of quote."),
    "words_without_quotes": (
        "Words without quotes",
        "If these words are text, they need quotes around them. If they are variables, put a comma or a sign between "
        "them.",
    ),
    "open_docstring": ("Three quotes are not closed", "A docstring needs three quotes at its start and at its end."),
    "open_bracket": ("A bracket is not closed", "Count the brackets. Each one that opens needs one that closes."),
    "extra_bracket": ("A bracket closes nothing", "Delete it, or add the opening bracket that is missing."),
    "wrong_bracket": ("Two brackets do not match", "Close each bracket with its own kind. Close the inner one first."),
    # Indentation
    "needs_indent": (
        "A line must be indented",
        "The lines that belong to a line with a colon start four spaces further right.",
    ),
    "empty_block": ("Nothing comes after a colon", "Write at least one line under it, four spaces further right."),
    "extra_indent": (
        "A line is too far right",
        "A line goes further right only after a line that ends with a colon. Make the two lines start at one place.",
    ),
    "uneven_indent": ("The lines do not line up", "Use four spaces for each level: 4, 8, 12."),
    "tabs_and_spaces": ("Tabs and spaces are mixed", "Delete the space at the start of each line, and type it again."),
    "return_outside": (
        "A return outside the function",
        "`return` must be inside a function. Indent it, and any other line of the function, further than the `def`.",
    ),
    "break_outside": ("Not inside a loop", "`break` and `continue` must be indented under a `for` or a `while`."),
    "else_alone": (
        "An else without its if",
        "`else` and `elif` start at the same place as their `if`. Every line between them must be further right, and "
        "`else` comes last.",
    ),
    # Lines that start a block
    "missing_colon": (
        "A colon is missing",
        "A line that starts with `def`, `if`, `elif`, `else`, `for` or `while` must end with `:`.",
    ),
    "extra_colon": ("An extra colon", "A colon ends only a line such as `def`, `if`, `for` or `while`. Delete it."),
    "else_with_test": ("A test after else", "`else:` has no test. For another test, use `elif`."),
    "missing_test": ("A test is missing", "`if`, `elif` and `while` need a test. For all other cases, use `else:`."),
    "missing_def": ("def is missing", "A function starts with `def`, as in `def double(number):`."),
    "def_line": (
        "A def line of the wrong form",
        "After `def` comes one name. Then come round brackets, with only names and commas in them, as in "
        "`def add(a, b):`.",
    ),
    "for_line": ("A for line of the wrong form", "A loop needs a name, and `in`, as in `for x in range(10):`."),
    # Signs and words
    "assigned_for_compared": ("= instead of ==", "One `=` stores a value. To ask if two things are equal, use `==`."),
    "return_with_equals": ("= after return", "`return` needs only the value, with no `=`, as in `return x + 1`."),
    "cannot_assign": (
        "The left of = is not a variable",
        "The name that gets the value goes on the left, as in `y = x + 1`. An item of a list or an array needs square "
        "brackets, as in `row[x] = 0`.",
    ),
    "keyword_as_name": ("One of Python's own words", "Python keeps this word for itself. Choose another name."),
    "misspelled_keyword": ("A misspelled word", "Python's own words need exactly the right letters, all small."),
    "other_language": ("Python writes this another way", "Change it, and look for more of the same in the code box."),
    "half_comparison": (
        "Half a test",
        "Each side of `and` and `or` needs a whole test, as in `x >= 0 and x < 10`.",
    ),
    "unfinished_line": ("A line is not finished", "Something must come after this, on the same line."),
    "missing_comma": ("Something is missing between two values", "Is a comma missing, or a sign such as `*` or `.`?"),
    "value_after_keyword": (
        "Two values after one =",
        "If they are one tuple, put brackets around them, as in `my_guess=(8, 3)`. If not, every value after the first "
        "`=` needs its own name and `=`.",
    ),
    "missing_sign": (
        "Something is missing between two words",
        "Is a sign missing, such as `=`, `*` or `,`? A name cannot have a space in it, or start with a digit. A note "
        "for people needs `#` before it.",
    ),
    "leading_zero": ("A number that starts with 0", "Write a whole number with no 0 before it: `7`, not `07`."),
}
