// A beginner's program: it exports nothing, and prints a demonstration when it is loaded.

const stepBoard = (board) =>
  board.map((row, y) =>
    row.map((alive, x) => {
      let count = alive ? -1 : 0;
      for (let j = Math.max(y - 1, 0); j <= Math.min(y + 1, board.length - 1); j++) {
        for (let i = Math.max(x - 1, 0); i <= Math.min(x + 1, row.length - 1); i++) {
          if (board[j][i]) count++;
        }
      }
      return count === 3 || (alive && count === 2);
    }),
  );

/* exported overNumbers, overwriting, fromFirstRow */

function overNumbers(board) {
  return stepBoard(board.map((row) => row.map((cell) => cell === 1))).map((row) => row.map(Number));
}

function overwriting(board) {
  stepBoard(board).forEach((row, y) => (board[y] = row));
  return board;
}

function fromFirstRow(board) {
  console.log("the width is", board[0].length);
  return stepBoard(board);
}

console.log(stepBoard([[true, true, true]]));
