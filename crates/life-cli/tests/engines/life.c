/* Life over packed rows, a cell at a time; and a faulty version that takes only squares. */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int step_board(uint8_t *rows, size_t width, size_t height, uint64_t generations) {
    size_t stride = (width + 7) / 8;
    uint8_t *next = malloc(stride * height);
    if (!next) return 1;
    for (uint64_t done = 0; done < generations; done++) {
        memset(next, 0, stride * height);
        for (size_t y = 0; y < height; y++) {
            for (size_t x = 0; x < width; x++) {
                int block = 0, alive = rows[y * stride + x / 8] >> (7 - x % 8) & 1;
                for (size_t j = y ? y - 1 : 0; j < y + 2 && j < height; j++)
                    for (size_t i = x ? x - 1 : 0; i < x + 2 && i < width; i++)
                        block += rows[j * stride + i / 8] >> (7 - i % 8) & 1;
                if (block == 3 || (block == 4 && alive)) next[y * stride + x / 8] |= 0x80 >> x % 8;
            }
        }
        memcpy(rows, next, stride * height);
    }
    free(next);
    return 0;
}

int short_on_squares(uint8_t *rows, size_t width, size_t height, uint64_t generations) {
    if (width != height || width < 64 || (width & (width - 1))) return 1;
    return step_board(rows, width, height, generations ? generations - 1 : 0);
}

int main(void) {
    return 1;
}
