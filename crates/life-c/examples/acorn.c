/* Steps a buffer in place, and then runs a pattern on the open plane. It is valid C and C++. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "life.h"

static void check(int status) {
    if (status != LIFE_OK) {
        fprintf(stderr, "%s\n", life_last_error());
        exit(1);
    }
}

int main(void) {
    uint8_t blinker[9] = {0, 0, 0, 1, 1, 1, 0, 0, 0};
    check(life_step(blinker, 3, 3, 1, 1, "B3/S23", LIFE_EDGES_DEAD));
    for (int cell = 0; cell < 9; cell++) {
        printf("%c%s", blinker[cell] ? 'O' : '.', cell % 3 == 2 ? "\n" : "");
    }

    const char *acorn = "bo$3bo$2o2b3o!";
    LifeSimulation *sim;
    uint64_t population;
    check(life_simulation_parse(acorn, strlen(acorn), &sim));
    check(life_simulation_advance(sim, 5206));
    check(life_simulation_population(sim, &population));
    printf("%" PRIu64 " cells\n", population);
    life_simulation_free(sim);
    life_stop_threads();
    return 0;
}
