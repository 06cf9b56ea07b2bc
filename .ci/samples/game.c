/* Runs the manual's C sample. */
#include <stdio.h>

#include "loco.h"

static int placed;

static void place(const LocoRoom *room) { placed += room->asset[0] != 0; }

static void draw(const LocoTileLayer *layer) { printf("%s: %zu chunks\n", layer->name, layer->chunk_count); }

static void compose(void) {
    LocoProject *project = loco_project_load("game.ron");
    LocoGenerator *generator = loco_generator_new(project, "crypt");
    LocoLevel *level = loco_generate(generator, 7, 1);
    // sample: docs/tiles.md c 1
    loco_level_free(level);
    loco_generator_free(generator);
    loco_project_free(project);
}

static void resume(void) {
    LocoProject *project = loco_project_load("game.ron");
    // sample: docs/c-api.md c 2
    loco_project_free(project);
}

static void go_on(void) {
    LocoProject *project = loco_project_load("game.ron");
    LocoGenerator *generator = loco_generator_new(project, "endless");
    // sample: docs/c-api.md c 3
    loco_generator_free(generator);
    loco_project_free(project);
}

int main(void) {
    go_on();
    compose();
    resume();
    // sample: docs/c-api.md c 1
    printf("%d rooms\n", placed);
}
