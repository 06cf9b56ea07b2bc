/* Plays a mission with lanes, in a game whose enemies each live for two seconds. It saves and loads in mid-wave.
 *
 *   waves game.ron tower_defence 7 2
 */

#include <stdio.h>
#include <stdlib.h>

#include "loco.h"

#define FRAME (1.0 / 64)
#define LIFETIME 2.0
#define SAVE_AT 20.0
#define MOST_ALIVE 1024

/* The living enemies, oldest first, in a ring. */
typedef struct {
    uint32_t ids[MOST_ALIVE];
    double deaths[MOST_ALIVE];
    size_t first, count;
} Living;

/* Replaces the spawner by one that has only its save to go on, as after a restart. */
static int reload(const LocoProject *project, const char *mission, LocoSpawner **spawner) {
    char *save = loco_spawner_save(*spawner);
    loco_spawner_free(*spawner);
    *spawner = loco_spawner_new(project, mission, 0);
    int result = loco_spawner_load(*spawner, save);
    loco_string_free(save);
    return result;
}

static int play(const LocoProject *project, const char *mission, LocoSpawner **spawner) {
    static Living living;
    double limit = loco_spawner_time_limit(*spawner);
    for (double now = 0; !loco_spawner_is_cleared(*spawner) && (limit == 0 || now <= limit); now += FRAME) {
        while (living.count > 0 && living.deaths[living.first] <= now) {
            loco_spawner_killed(*spawner, living.ids[living.first]);
            living.first = (living.first + 1) % MOST_ALIVE;
            living.count--;
        }
        loco_spawner_set_stress(*spawner, (double)living.count / MOST_ALIVE);

        LocoLaneSpawn spawn;
        while (living.count < MOST_ALIVE && loco_spawner_next_in_lane(*spawner, &spawn) == 1) {
            printf("%.2f s: wave %u, %s, %s, health %.0f%s\n", now, spawn.wave, spawn.enemy, spawn.lane_name,
                   spawn.health, spawn.boss ? ", boss" : "");
            size_t place = (living.first + living.count++) % MOST_ALIVE;
            living.ids[place] = spawn.id;
            living.deaths[place] = now + LIFETIME;
        }
        if (now == SAVE_AT && reload(project, mission, spawner) < 0) return LOCO_ERROR;
        loco_spawner_advance(*spawner, FRAME);
    }
    return 0;
}

int main(int count, char **arguments) {
    if (count != 5) {
        fprintf(stderr, "usage: waves PROJECT MISSION SEED PLAYERS\n");
        return 2;
    }
    LocoProject *project = loco_project_load(arguments[1]);
    LocoSpawner *spawner = project ? loco_spawner_new(project, arguments[2], strtoull(arguments[3], NULL, 10)) : NULL;
    int failed = !spawner || loco_spawner_set_players(spawner, (uint32_t)strtoul(arguments[4], NULL, 10)) < 0 ||
                 play(project, arguments[2], &spawner) < 0;
    if (failed) fprintf(stderr, "error: %s\n", loco_last_error());
    loco_spawner_free(spawner);
    loco_project_free(project);
    return failed;
}
