/*
 * liblife: Conway's Game of Life, and every other two-state rule of range 1.
 *
 * - In a buffer, a byte is a cell, and rows follow one another with no gap. Any byte but 0 is
 *   alive, and 1 is written for a live cell.
 * - A function that returns an int returns LIFE_OK or one of the LIFE_ERROR codes. Later versions
 *   may add codes. After an error, life_last_error says why.
 * - A rule is a string such as "B36/S23", "B3/S2-i34q" or "HighLife". NULL means "B3/S23".
 * - A pointer must be NULL, or point to as much as the comment says. The library keeps none after
 *   the call. A NULL where something is needed gives LIFE_ERROR_INVALID_INPUT.
 * - Any function may be called from any thread, and after fork.
 */

#ifndef LIFE_H
#define LIFE_H

/* cbindgen makes this file from the Rust source. To change it, see tests/header.rs. */

#include <stddef.h>
#include <stdint.h>

// Cells outside the board are dead.
#define LIFE_EDGES_DEAD 0

// Opposite sides meet, making a torus.
#define LIFE_EDGES_WRAP 1

// The board grows over the open plane. Only a simulation can have these edges.
#define LIFE_EDGES_OPEN 2

// The call has succeeded.
#define LIFE_OK 0

// An argument, a rule or a pattern is wrong.
#define LIFE_ERROR_INVALID_INPUT 1

// The cells to write lie outside a finite board.
#define LIFE_ERROR_OUT_OF_BOUNDS 2

// A coordinate would pass 2^62, or the generation 2^64.
#define LIFE_ERROR_OVERFLOW 3

// The board needs too much memory, or has a side of over 2^31 cells.
#define LIFE_ERROR_TOO_LARGE 4

// The system would not start a thread.
#define LIFE_ERROR_SYSTEM 5

// The library has a bug. Free any simulation that the call was given.
#define LIFE_ERROR_INTERNAL 6

// A board that is loaded once, and then stepped, read and edited in place. Several threads may
// read it together, but while a thread steps or edits it, no other may use it.
typedef struct LifeSimulation LifeSimulation;

// A rectangle of cells. `x` runs to the right, and `y` down.
typedef struct LifeRect {
  int64_t x;
  int64_t y;
  uint64_t width;
  uint64_t height;
} LifeRect;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Steps any number of boards in place. `cells` has `width * height * boards` bytes, one board after
// another. `edges` is LIFE_EDGES_DEAD or LIFE_EDGES_WRAP.
//
// After LIFE_ERROR_INVALID_INPUT, no cell has changed.
int life_step(uint8_t *cells,
              size_t width,
              size_t height,
              size_t boards,
              uint64_t generations,
              const char *rule,
              int edges);

// Makes a simulation of a copy of `cells`, which has `width * height` bytes. The first is the cell
// at (0, 0). If `cells` is NULL, every cell is dead. After an error, `*out` is NULL.
int life_simulation_new(const uint8_t *cells,
                        size_t width,
                        size_t height,
                        const char *rule,
                        int edges,
                        struct LifeSimulation **out);

// Makes a simulation from the `length` bytes of a pattern file, with the file's rule, edges and
// generation. It may be RLE, macrocell or any other format that `life` reads, gzipped or not.
// The marks of a History rule are dropped. After an error, `*out` is NULL.
int life_simulation_parse(const void *file, size_t length, struct LifeSimulation **out);

// Frees a simulation. NULL is allowed.
void life_simulation_free(struct LifeSimulation *sim);

// Steps the board. One long call is faster than many short ones. If the board outgrows the memory
// or the plane, it stays whole, at the generation that it has reached.
int life_simulation_advance(struct LifeSimulation *sim, uint64_t generations);

// Gets the number of the present generation.
int life_simulation_generation(const struct LifeSimulation *sim, uint64_t *out);

// Gets the number of live cells, or UINT64_MAX if there are more.
int life_simulation_population(const struct LifeSimulation *sim, uint64_t *out);

// Gets the board's rectangle. On the open plane, that is the smallest that holds the live cells.
int life_simulation_bounds(const struct LifeSimulation *sim, struct LifeRect *out);

// Overwrites `cells` with the cells of `area`. Its `length` must be the number of those cells.
// Cells outside the board are dead.
int life_simulation_read(const struct LifeSimulation *sim,
                         struct LifeRect area,
                         uint8_t *cells,
                         size_t length);

// Like life_simulation_read, with the pixel `dead` or `alive` for each cell. `length` counts pixels.
int life_simulation_read_pixels(const struct LifeSimulation *sim,
                                struct LifeRect area,
                                uint32_t *pixels,
                                size_t length,
                                uint32_t dead,
                                uint32_t alive);

// Overwrites the cells of `area`, which may be a single one, with `cells`. Its `length` must be the
// number of those cells. After an error, no cell has changed.
int life_simulation_write(struct LifeSimulation *sim,
                          struct LifeRect area,
                          const uint8_t *cells,
                          size_t length);

// Sets the most threads that a later call uses, up to 1024. With 0, the default, that is one for
// each CPU. With 1, the library starts no threads. Set it before making a large simulation.
int life_set_threads(size_t threads);

// Ends the threads that earlier calls have started, and waits for them. Call this before unloading
// the library, while no other call is running. A later call may start new threads.
void life_stop_threads(void);

// Sets the most bytes that each later simulation may take, as it loads and as it grows. With 0,
// the default, only the system limits it.
void life_set_memory_limit(uint64_t bytes);

// The version of the library, such as "0.1.0". Do not free it.
const char *life_version(void);

// Says why the last call that failed on this thread did so, in one line of UTF-8. The text is
// empty before any failure, and is overwritten by the next. Do not free it.
const char *life_last_error(void);

// A few fixed words for a status, such as "invalid input". Do not free them.
const char *life_status_text(int status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LIFE_H */
