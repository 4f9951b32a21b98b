/* Calls every function of the header, and compares whole boards with those of a plain stepper. */
#define _POSIX_C_SOURCE 200809L
#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "life.h"

#define OK(call) assert((call) == LIFE_OK)
#define FAILS(call, status, words) assert((call) == (status) && strstr(life_last_error(), words))

static const uint8_t GLIDER[9] = {0, 1, 0, 0, 0, 1, 1, 1, 1};

static uint8_t *random_cells(size_t length) {
    static uint32_t state = 1;
    uint8_t *cells = malloc(length);
    assert(cells);
    for (size_t i = 0; i < length; i++) {
        state = state * 1664525 + 1013904223;
        cells[i] = state >> 31 ? (uint8_t)(state >> 16) : 0;
    }
    return cells;
}

/* A cell is born with 3 neighbours, and also with `other_birth` unless that is negative. */
static void plain_step(uint8_t *cells, int width, int height, int edges, int other_birth) {
    uint8_t *old = malloc((size_t)width * height);
    assert(old);
    memcpy(old, cells, (size_t)width * height);
    for (int cell = 0; cell < width * height; cell++) {
        int count = 0;
        for (int near = 0; near < 9; near++) {
            int x = cell % width + near % 3 - 1, y = cell / width + near / 3 - 1;
            if (near != 4 && (edges == LIFE_EDGES_WRAP || (x >= 0 && y >= 0 && x < width && y < height))) {
                count += old[(y + height) % height * width + (x + width) % width] != 0;
            }
        }
        cells[cell] = count == 3 || count == (old[cell] ? 2 : other_birth);
    }
    free(old);
}

static void check_batch(int width, int height, int boards, int generations, int edges, int highlife) {
    size_t each = (size_t)width * height, length = each * boards;
    uint8_t *cells = random_cells(length), *expected = malloc(length);
    assert(expected);
    memcpy(expected, cells, length);
    for (int step = 0; step < boards * generations; step++) {
        plain_step(expected + each * (step % boards), width, height, edges, highlife ? 6 : -1);
    }
    OK(life_step(cells, width, height, boards, generations, highlife ? "HighLife" : NULL, edges));
    assert(memcmp(cells, expected, length) == 0);
    free(cells);
    free(expected);
}

static void a_finite_simulation(void) {
    enum { WIDTH = 70, HEIGHT = 33, CELLS = WIDTH * HEIGHT };
    uint8_t *expected = random_cells(CELLS), cells[CELLS];
    uint32_t pixels[CELLS];
    uint64_t generation, population, live = 0;
    LifeSimulation *sim;
    LifeRect area;
    OK(life_simulation_new(expected, WIDTH, HEIGHT, "B36/S23", LIFE_EDGES_WRAP, &sim));
    for (int step = 0; step < 9; step++) {
        plain_step(expected, WIDTH, HEIGHT, LIFE_EDGES_WRAP, 6);
    }
    OK(life_simulation_advance(sim, 9));
    memcpy(expected + 2 * WIDTH + 5, GLIDER, 9);
    OK(life_simulation_write(sim, (LifeRect){5, 2, 9, 1}, GLIDER, 9));
    FAILS(life_simulation_write(sim, (LifeRect){-1, 0, 3, 3}, GLIDER, 9), LIFE_ERROR_OUT_OF_BOUNDS, "outside");

    OK(life_simulation_bounds(sim, &area));
    OK(life_simulation_read(sim, area, cells, CELLS));
    OK(life_simulation_read_pixels(sim, area, pixels, CELLS, 7, 9));
    for (int cell = 0; cell < CELLS; cell++) {
        assert(cells[cell] == expected[cell] && pixels[cell] == (expected[cell] ? 9u : 7u));
        live += expected[cell];
    }
    OK(life_simulation_generation(sim, &generation));
    OK(life_simulation_population(sim, &population));
    assert(generation == 9 && population == live);
    FAILS(life_simulation_read(sim, area, cells, CELLS - 1), LIFE_ERROR_INVALID_INPUT, "length");
    FAILS(life_simulation_bounds(sim, NULL), LIFE_ERROR_INVALID_INPUT, "out is NULL");
    FAILS(life_simulation_advance(sim, UINT64_MAX), LIFE_ERROR_OVERFLOW, "generation");
    life_simulation_free(sim);
    free(expected);
}

static void the_open_plane(void) {
    const int64_t far = (int64_t)1 << 40;
    uint8_t cells[9];
    LifeSimulation *sim;
    LifeRect area;
    OK(life_simulation_new(NULL, 0, 0, NULL, LIFE_EDGES_OPEN, &sim));
    OK(life_simulation_write(sim, (LifeRect){-5, 7, 3, 3}, GLIDER, 9));
    OK(life_simulation_advance(sim, 4 * far));
    OK(life_simulation_bounds(sim, &area));
    OK(life_simulation_read(sim, area, cells, 9));
    assert(area.x == far - 5 && area.y == far + 7 && memcmp(cells, GLIDER, 9) == 0);
    area.x = INT64_MAX;
    FAILS(life_simulation_read(sim, area, cells, 9), LIFE_ERROR_OVERFLOW, "plane");
    life_simulation_free(sim);
}

static void bad_input(void) {
    uint8_t cell = 7;
    LifeSimulation *sim = (LifeSimulation *)&cell;
    OK(life_step(NULL, 0, 5, 5, 1, NULL, LIFE_EDGES_DEAD));
    FAILS(life_step(NULL, 1, 1, 1, 1, NULL, LIFE_EDGES_DEAD), LIFE_ERROR_INVALID_INPUT, "cells is NULL");
    FAILS(life_step(&cell, 1, 1, 1, 1, "B9\xff", LIFE_EDGES_DEAD), LIFE_ERROR_INVALID_INPUT, "rule");
    FAILS(life_step(&cell, 1, 1, 1, 1, NULL, LIFE_EDGES_OPEN), LIFE_ERROR_INVALID_INPUT, "simulation");
    FAILS(life_step(&cell, 1, 1, 1, 1, NULL, -1), LIFE_ERROR_INVALID_INPUT, "LIFE_EDGES");
    FAILS(life_step(&cell, 2, 1, SIZE_MAX / 2 + 1, 1, NULL, LIFE_EDGES_DEAD), LIFE_ERROR_TOO_LARGE, "buffer");
    assert(cell == 7);
    FAILS(life_simulation_parse("x = 1, y = 1\n?!", 15, &sim), LIFE_ERROR_INVALID_INPUT, "line 2");
    assert(sim == NULL);
    FAILS(life_simulation_new(NULL, SIZE_MAX, 1, NULL, LIFE_EDGES_DEAD, &sim), LIFE_ERROR_TOO_LARGE, "side");
    FAILS(life_simulation_advance(NULL, 1), LIFE_ERROR_INVALID_INPUT, "sim is NULL");
    FAILS(life_set_threads(SIZE_MAX), LIFE_ERROR_INVALID_INPUT, "threads");
    life_simulation_free(NULL);
    assert(strcmp(life_status_text(LIFE_ERROR_TOO_LARGE), "too large") == 0 && *life_version());

    const char *explosive = "x = 2, y = 2, rule = B2/S\n2o$o!";
    life_set_memory_limit(1 << 16);
    OK(life_simulation_parse(explosive, strlen(explosive), &sim));
    life_set_memory_limit(0);
    FAILS(life_simulation_advance(sim, 100000), LIFE_ERROR_TOO_LARGE, "memory");
    life_simulation_free(sim);
}

static void threads_and_fork(void) {
    int status;
    OK(life_set_threads(3));
    check_batch(1500, 1500, 1, 1, LIFE_EDGES_WRAP, 0);
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        check_batch(1500, 1500, 1, 1, LIFE_EDGES_DEAD, 0);
        /* The parent's threads are not here, so their memory would be reported as leaked. */
        execlp("true", "true", (char *)NULL);
        abort();
    }
    assert(waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
    for (int edges = LIFE_EDGES_DEAD; edges <= LIFE_EDGES_WRAP; edges++) {
        check_batch(1, 2, 1, 1, edges, 0);
        check_batch(65, 9, 3, 4, edges, 1);
        check_batch(7, 5, 300, 3, edges, 0);
    }
    a_finite_simulation();
    the_open_plane();
    bad_input();
    threads_and_fork();
    life_stop_threads();
    return 0;
}
