/** Life over booleans, and over numbers in place. */
final class Life {
    static boolean[][] stepBoard(boolean[][] board) {
        boolean[][] next = new boolean[board.length][];
        for (int y = 0; y < board.length; y++) {
            next[y] = new boolean[board[y].length];
            for (int x = 0; x < board[y].length; x++) {
                int block = 0;
                for (int j = Math.max(y - 1, 0); j < Math.min(y + 2, board.length); j++) {
                    for (int i = Math.max(x - 1, 0); i < Math.min(x + 2, board[j].length); i++) {
                        block += board[j][i] ? 1 : 0;
                    }
                }
                next[y][x] = block == 3 || block == 4 && board[y][x];
            }
        }
        return next;
    }

    /** Keeps the next state in the second bit until all are known. */
    void gameOfLife(int[][] board) {
        System.out.println("stepping");
        for (int y = 0; y < board.length; y++) {
            for (int x = 0; x < board[y].length; x++) {
                int block = 0;
                for (int j = Math.max(y - 1, 0); j < Math.min(y + 2, board.length); j++) {
                    for (int i = Math.max(x - 1, 0); i < Math.min(x + 2, board[j].length); i++) {
                        block += board[j][i] & 1;
                    }
                }
                board[y][x] |= block == 3 || block == 4 && board[y][x] == 1 ? 2 : 0;
            }
        }
        for (int[] row : board) {
            java.util.Arrays.setAll(row, x -> row[x] >> 1);
        }
    }

    static boolean[][] twice(boolean[][] board) {
        return stepBoard(stepBoard(board));
    }
}
