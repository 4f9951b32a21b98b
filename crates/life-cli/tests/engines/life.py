"""Life in plain Python and with numpy, and in plain Python with a fault of each kind."""


def count(board, x, y, sees):
    total = 0
    for j in (y - 1, y, y + 1):
        for i in (x - 1, x, x + 1):
            if (i, j) != (x, y) and 0 <= j < len(board) and 0 <= i < len(board[j]):
                if board[j][i] and (sees is None or sees(x, y, i, j)):
                    total += 1
    return total


def step_board(board, sees=None, modulus=9):
    def fate(x, y, alive):
        neighbors = count(board, x, y, sees) % modulus
        return neighbors == 3 or (alive and neighbors == 2)

    return [[fate(x, y, alive) for x, alive in enumerate(row)] for y, row in enumerate(board)]


def with_numpy(board):
    import numpy

    height, width = board.shape
    padded = numpy.pad(board, 1)
    block = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3))
    return ((block == 3) | (board & (block == 4))).astype("uint8")


def wrapping(board):
    framed = [row[-1:] + row + row[:1] for row in board[-1:] + board + board[:1]]
    return [row[1:-1] for row in step_board(framed)[1:-1]]


def in_place(board):
    for y, row in enumerate(board):
        for x, alive in enumerate(row):
            neighbors = count(board, x, y, None)
            row[x] = neighbors == 3 or (alive and neighbors == 2)
    return board


def twice(board):
    return step_board(step_board(board))


def overflowing(board):
    return step_board(board, modulus=4)


def losing_lanes(board):
    return step_board(board, lambda x, y, i, j: x // 512 == i // 512)


def losing_full_words(board):
    return [[False] * 64 if len(row) == 64 else row for row in step_board(board)]


def with_seams(board):
    return step_board(board, lambda x, y, i, j: y // 256 == j // 256)


last, streak = None, 0


def going_stale(board):
    global last, streak
    streak = streak + 1 if board is last else 1
    last = step_board(board) if streak < 50 else board
    return last


def needing_a_cell(board):
    print("the first cell is", board[0][0])
    return step_board(board)


if __name__ == "__main__":
    raise SystemExit("the adapter must not run this")
