"""Wrong answers with their faulty lines marked, for the general slips."""

import re

ANSWERS = """
## return_in_loop
def total_of_evens(numbers):
    total = 0
    for n in numbers:
        if n % 2 == 0:
            total += n
        return total  # <
## reset_each_round
def total_of_evens(numbers):
    for n in [1] + numbers:
        total = 0  # <
        if n % 2 == 0:
            total += n
    return total
## total_replaced
def total_of_evens(numbers):
    total = 0
    for n in numbers:
        if n % 2 == 0:
            total = n  # <
    return total
## position_for_item
def total_of_evens(numbers):
    total = 0
    for i in range(len(numbers)):
        if numbers[i] % 2 == 0:
            total += i  # <
    return total
## result_not_kept
def total_of_evens(numbers):
    total = 0
    for n in numbers:
        if n % 2 == 0:
            total + n  # <
    return total
## break_for_skip
def total_of_evens(numbers):
    total = 0
    for n in numbers:
        if n % 2 == 1:
            break  # <
        total += n
    return total
## return_for_break
def draw_skyline(canvas, board):
    for x in range(WIDTH):
        for y in range(HEIGHT):
            if board[y, x] != EMPTY:
                draw_cell(canvas, board[y, x], x, y)
                return  # <
## not_indented
def total_of_evens(numbers):
    total = n = 0
    for number in numbers:
        n = number * (1 - number % 2)
    total += n  # <
    return total
## test_inverted
def is_even(n):
    return n % 2 != 0  # <
def total_of_evens(numbers):
    return sum(n for n in numbers if is_even(n))
## test_not_needed
def total_of_evens(numbers):
    evens = [n for n in numbers if n % 2 == 0 and n < 9]  # <
    return sum(evens)
## extend_for_append
def total_of_evens(numbers):
    evens = []
    for n in numbers:
        evens += n  # <
    return sum(evens)
## extend_for_append
def total_of_evens(numbers):
    evens = []
    evens.extend(3)  # <
    return sum(evens)
## range_of_a_list
def total_of_evens(numbers):
    total = 0
    for i in range(numbers):  # <
        total += numbers[i]
    return total
## two_indexes
def longest_row(rows):
    return len(rows[0, 1])  # <
## wrong_function
def longest_row(rows):
    lengths = [len(row) for row in rows]
    return min(lengths)  # <
## not_reset
def longest_row(rows):
    best = 0
    length = 0  # <
    for row in rows:
        for cell in row:
            length += 1
        best = max(best, length)
    return best
## indented_too_far
def longest_row(rows):
    lengths = []
    for row in rows:
        lengths.append(len(row))
        lengths = max(lengths)  # <
    return lengths
## loop_goes_on
def first_below(numbers, limit):
    found = -1
    for at, n in enumerate(numbers):
        if n < limit:
            found = at  # <
    return found
## bound_off_by_one
def first_below(numbers, limit):
    for at, n in enumerate(numbers):
        if n <= limit:  # <
            return at
    return -1
## tests_in_wrong_order
def first_below(numbers, limit):
    at = 0
    while numbers[at] >= limit and at < len(numbers):  # <
        at += 1
    return at if at < len(numbers) else -1
## index_past_the_end
def first_below(numbers, limit):
    last = numbers[len(numbers)]  # <
    return last - limit
## nothing_to_choose
def total_of_evens(numbers):
    return max(numbers[:0])  # <
## divided_by_zero
def sign_of(number):
    return number // abs(number)  # <
## no_such_key
def sign_of(number):
    return {1: 1, 0: 0}[number]  # <
## mixed_kinds
def sign_of(number):
    return [number] - 1  # <
## else_of_last_if
def sign_of(number):
    if number < 0:
        sign = -1
    if number == 0:
        sign = 0
    if number == 1:
        sign = 1
    else:  # <
        sign = 1
    return sign
## if_for_elif
def sign_of(number):
    sign = 0
    if number < 0:
        sign = -1
    if number:  # <
        sign = 1
    return sign
## elif_for_if
def sign_of(number):
    sign = 0
    if number != 0:
        sign = 1
    elif number < 0:  # <
        sign = -1
    return sign
## wrong_comparison
def sign_of(number):
    if number == 1:  # <
        return 1
    return -(number < 0)
## compared_for_assigned
def sign_of(number):
    sign = 1 if number else 0
    if number < 0:
        sign == -1  # <
    return sign
## set_on_some_paths
def sign_of(number):
    if number > 0:
        sign = 1  # <
    return sign
## returned_none
def sign_of(number):
    sign = (number > 0) - (number < 0)
    return  # <
## if_for_while
def halvings(number):
    count = 0
    if number > 1:  # <
        number //= 2
        count += 1
    return count
## not_updated
def halvings(number):
    count = 0
    more = number > 1
    while more:
        number //= 2
        count += 1  # <
    return count
## wrong_order
def halvings(number):
    count = 0
    result = count  # <
    while number > 1:
        number, count = number // 2, count + 1
    return result
## true_for_false
def is_teen(age):
    if age < 13:
        return True  # <
    return age < 20
## and_or
def is_teen(age):
    teen = age >= 13 or age < 20  # <
    return teen
## missing_brackets
def level_for(lines):
    level = lines + 10 // 10  # <
    return level
## wrong_sign
def has_landed(board, piece):
    lower = move_piece(piece, 0, -1)  # <
    return collides(board, lower) or piece.x == 3
## never_reached
def cell_to_pixel(x, y):
    return x * SQUARE_SIZE
    return y * SQUARE_SIZE  # <
## function_not_called
def save_piece(board, piece):
    new = board.copy  # <
    for x, y in piece_cells(piece):
        new[y, x] = piece.shape
    return new
## result_not_kept
def save_piece(board, piece):
    board.copy()  # <
    for x, y in piece_cells(piece):
        board[y, x] = piece.shape
    return board
## arguments_swapped
def try_rotate(board, piece):
    turned = rotate_piece(piece)
    return piece if collides(turned, board) else turned  # <
## wrong_argument
def has_landed(board, piece):
    return collides(board, (piece.x, piece.y))  # <
## has_no_fields
def spawn(shape):
    return Piece(shape.shape, 0, 4, 0)  # <
## name_hides_function
def is_game_over(board, piece):
    collides = collides(board, piece)  # <
    return collides
## text_without_quotes
def after_key(board, piece, key):
    if key == left:  # <
        return try_move(board, piece, -1, 0)
## another_cells_variable
def empty_board():
    new = np.zeros((HEIGHT, WIDTH), dtype=int)
    return small  # <
## another_cells_variable
def cell_to_pixel(x, y):
    px = x * size  # <
    return px, y * SQUARE_SIZE
## not_a_color
def draw_region(canvas):
    canvas.fill_style = 7  # <
    canvas.fill_rect(0, 0, 200, 400)
## field_without_owner
def draw_piece(canvas, p):
    for x, y in piece_cells(p):
        draw_cell(canvas, shape, x, y)  # <
## name_not_defined
def draw_cell(canvas, number, x, y):
    canvas.fill_style = COLORS[shape]  # <
    canvas.fill_rect(20 * x, 20 * y, 20, 20)
## not_unpacked
def cell_below(cell):
    print(cell)
    return x, y + 1  # <
## part_for_whole
def rotate_back(piece):
    before = (piece.direction - 1) % 3
    return before  # <
## wrong_number
def is_teen(age):
    old = age >= 16  # <
    return old and age < 20
## wrong_test
def total_of_evens(numbers):
    total = 0
    for number in numbers:
        if number > 3:  # <
            total += number
    return total
## wrong_range
def total_of_evens(numbers):
    total = 0
    for number in {*numbers}:  # <
        if number % 2 == 0:
            total += number
    return total
## constant
def halvings(number):
    text = str(number)
    return text.count("x")  # <
## wrong_part
def rotate_back(piece):
    turned = rotate_piece(rotate_piece(piece))  # <
    return turned
## whole_for_part
def swap_hold(piece, held, next_shape, new_shape):
    if held == EMPTY:
        return spawn(next_shape), piece, new_shape  # <
    return spawn(held), piece.shape, next_shape
## wrong_start
def smallest(numbers):
    least = 0  # <
    for number in numbers:
        if number < least:
            least = number
    return least
## calculation_unfinished
def halvings(number):
    count = 0
    while number > 1:
        number //= 2
        count = count  # <
    return count
## test_unfinished
def can_vote(age, is_citizen):
    print(is_citizen)
    if age >= 18:  # <
        return True
    return False
## variable_for_fixed
def smallest(numbers):
    at = len(numbers) - 1
    return sorted(numbers)[at] + 0 * at  # <
## test_missing
def total_of_evens(numbers):
    evens = []
    for number in numbers:
        evens.append(number)  # <
    return sum(evens)
## step_missing_before
def halvings(number):
    count = 0
    while number > 1:
        number //= 2  # <
    return count + 0 * number
## value_not_used
def is_teen(age):
    old = age >= 13
    return age % 3 == 1 or age % 7 == 2  # <
## not_reset
def longest_row(rows):
    y = best = 0
    x = 0  # <
    for row in range(len(rows)):
        length = 0
        while x < len(rows[y]):
            x, length = x + 1, length + 1
        y, best = y + 1, max(best, length)
    return best
## one_level_low
def level_for(lines):
    return max(lines // 10, 1)  # <
## square_brackets
def score_for(lines):
    return abs[lines] * 10  # <
"""
MARKED = re.findall(r"^## (\w+)\n((?:(?!## ).*\n)*)", ANSWERS, re.MULTILINE)
