/* Runs the manual's C sample. */
#include <stdio.h>

#include "loco.h"

static int placed;

static void place(const LocoRoom *room) { placed += room->asset[0] != 0; }

int main(void) {
    // sample: docs/c-api.md c 1
    printf("%d rooms\n", placed);
}
