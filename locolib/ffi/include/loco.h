/* The C interface of locolib. Generated from locolib/ffi/src: do not edit.
 *
 * - Strings are UTF-8 and end in a NUL. A string that the library returns as `char *` is freed with loco_string_free.
 * - A call that fails returns NULL or a negative number, and loco_last_error tells why. NULL for a handle is such a failure.
 * - Free each handle once, with its own function, in any order. Freeing NULL does nothing.
 * - A call that lists things puts at most `capacity` of them in `out`, and gives how many there are in all.
 * - Threads may share a handle for calls that take it as `const`. Other calls need it alone.
 * - x is right, y is up, and angles are in degrees counter-clockwise. A pose mirrors x, then rotates, then moves.
 */

#ifndef LOCO_H
#define LOCO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Rises whenever a function or a struct of this interface changes.
#define LOCO_ABI 2

// What a function that returns a number gives when it fails.
#define LOCO_ERROR -1

// How many cells a `LocoChunk` has on a side.
#define LOCO_CHUNK 16

// The bits of a tile that are its id. 0 is no tile.
#define LOCO_TILE_ID 268435455

// Swap the tile's x and y. This comes before the flips.
#define LOCO_TILE_TRANSPOSE 536870912

// Swap the tile's top and bottom.
#define LOCO_TILE_FLIP_Y 1073741824

// Swap the tile's left and right.
#define LOCO_TILE_FLIP_X 2147483648

// Why a room is in a level.
typedef enum LocoRole {
    // It is a node of the recipe.
    LOCO_ROLE_NODE,
    // It lies along a link.
    LOCO_ROLE_RUN,
    // It is an offshoot.
    LOCO_ROLE_SPECIAL,
    // It lies along a side branch or a shortcut.
    LOCO_ROLE_BRANCH,
} LocoRole;

// The kind of a `LocoProperty`.
typedef enum LocoPropertyKind {
    // Text.
    LOCO_PROPERTY_KIND_STRING,
    // A number.
    LOCO_PROPERTY_KIND_NUMBER,
    // True or false.
    LOCO_PROPERTY_KIND_BOOL,
} LocoPropertyKind;

// The side of a room that a door is in.
typedef enum LocoOpening {
    // An edge of the outline.
    LOCO_OPENING_WALL,
    // A hatch that leads down.
    LOCO_OPENING_FLOOR,
    // A hatch that leads up.
    LOCO_OPENING_CEILING,
} LocoOpening;

// Why a door is in a level.
typedef enum LocoDoorKind {
    // It lies along a link.
    LOCO_DOOR_KIND_LINK,
    // It lies along a side branch or a shortcut.
    LOCO_DOOR_KIND_BRANCH,
    // It leads to a special room.
    LOCO_DOOR_KIND_SPECIAL,
    // Two unused doors coincided.
    LOCO_DOOR_KIND_JOIN,
} LocoDoorKind;

// What the player must do in an encounter.
typedef enum LocoObjective {
    // Kill every enemy.
    LOCO_OBJECTIVE_CLEAR,
    // Stay for a time.
    LOCO_OBJECTIVE_SURVIVE,
    // Something that the game reports.
    LOCO_OBJECTIVE_REPORT,
    // Nothing.
    LOCO_OBJECTIVE_OPTIONAL,
} LocoObjective;

// How a project's text is written.
typedef enum LocoSyntax {
    // RON.
    LOCO_SYNTAX_RON,
    // JSON.
    LOCO_SYNTAX_JSON,
} LocoSyntax;

// A side of the train.
typedef enum LocoSide {
    // Toward +y.
    LOCO_SIDE_LEFT,
    // Toward -y.
    LOCO_SIDE_RIGHT,
} LocoSide;

// How well a pilot plays.
typedef enum LocoSkill {
    // A new player.
    LOCO_SKILL_NOVICE,
    // A usual one.
    LOCO_SKILL_AVERAGE,
    // A very good one.
    LOCO_SKILL_EXPERT,
} LocoSkill;

// The kind of something on a checklist.
typedef enum LocoItem {
    // The level. It needs no name.
    LOCO_ITEM_LEVEL,
    // An asset.
    LOCO_ITEM_ASSET,
    // One of the game's own systems.
    LOCO_ITEM_SYSTEM,
} LocoItem;

// Where a checklist stands.
typedef enum LocoStatus {
    // Something has yet to report.
    LOCO_STATUS_WAITING,
    // Play may start.
    LOCO_STATUS_READY,
    // Something has failed.
    LOCO_STATUS_FAILED,
} LocoStatus;

// What keeps the player from going through a door.
typedef enum LocoBarrier {
    // Nothing.
    LOCO_BARRIER_NONE,
    // The door is not in the player's room.
    LOCO_BARRIER_ELSEWHERE,
    // The room's objective is not met.
    LOCO_BARRIER_OBJECTIVE,
    // It opens only from the other side.
    LOCO_BARRIER_ONE_WAY,
    // The player lacks its key.
    LOCO_BARRIER_LOCKED,
} LocoBarrier;

// A cell of the collision grid.
typedef enum LocoGround {
    // No room is here. It cannot be entered.
    LOCO_GROUND_OUTSIDE,
    // It can be walked on.
    LOCO_GROUND_FLOOR,
    // It is solid.
    LOCO_GROUND_WALL,
} LocoGround;

// What a pixel of a minimap shows.
typedef enum LocoMapPixel {
    // Nothing that the player has seen.
    LOCO_MAP_PIXEL_EMPTY,
    // The inside of a room.
    LOCO_MAP_PIXEL_FLOOR,
    // Its outline.
    LOCO_MAP_PIXEL_WALL,
    // A door that the player has been on both sides of.
    LOCO_MAP_PIXEL_DOOR,
    // A door to a room that the player has not been in.
    LOCO_MAP_PIXEL_UNEXPLORED,
} LocoMapPixel;

// Holds the start until the level, its assets and the game's systems are ready.
typedef struct LocoChecklist LocoChecklist;

// A level being generated.
typedef struct LocoGeneration LocoGeneration;

// A compiled recipe, which turns seeds into levels.
typedef struct LocoGenerator LocoGenerator;

// The cells on both sides of the train, and who holds each. The train's centre is the origin, and it heads along +x.
typedef struct LocoGrid LocoGrid;

// A level, indexed for questions.
typedef struct LocoIndex LocoIndex;

// A map of the rooms that a player has been in.
typedef struct LocoMinimap LocoMinimap;

// Where the middle of a round walker can be in a level.
typedef struct LocoNavMesh LocoNavMesh;

// One player's progress through a playthrough of levels.
typedef struct LocoPlaythrough LocoPlaythrough;

// A project.
typedef struct LocoProject LocoProject;

// Plays the waves of a mission or an encounter, for a game with its own combat.
typedef struct LocoSpawner LocoSpawner;

// An endless level, one section at a time.
typedef struct LocoStream LocoStream;

// The tiles of a project's rooms.
typedef struct LocoTileKit LocoTileKit;

// A player in a level: the room, the keys, the fights, and which doors open.
typedef struct LocoWalk LocoWalk;

// A point.
typedef struct LocoPoint {
    // To the right.
    double x;
    // Up.
    double y;
} LocoPoint;

// One value of the game's own data.
typedef struct LocoProperty {
    // Its name.
    const char *name;
    // What kind of value it is.
    enum LocoPropertyKind kind;
    // The value as text.
    const char *text;
    // The value as a number: 1 for true, 0 for false and for a string.
    double number;
} LocoProperty;

// A named point in a room.
typedef struct LocoMarker {
    // Its name in the template.
    const char *name;
    // What it is for.
    const char *tag;
    // Where it is.
    struct LocoPoint position;
    // Which way it faces.
    double rotation;
    // The game's own data, by name.
    const struct LocoProperty *properties;
    // How many.
    size_t property_count;
    // How high it is.
    double elevation;
    // The width and height of the area that it marks, along its own axes. 0 for a point.
    struct LocoPoint size;
    // The corners of the path or the polygon that it marks, in the world.
    const struct LocoPoint *points;
    // How many.
    size_t point_count;
} LocoMarker;

// A room of a level. Its id is its index.
typedef struct LocoRoom {
    // The name of its template.
    const char *room;
    // The type that it serves as.
    const char *room_type;
    // The name of its node, or "".
    const char *node;
    // What the game loads for it.
    const char *asset;
    // Where its template's origin lies.
    struct LocoPoint position;
    // Degrees counter-clockwise.
    double rotation;
    // Why it is there.
    enum LocoRole role;
    // The index of the link whose run it is in, or -1.
    int32_t link;
    // The fewest doors between it and the start.
    uint32_t depth;
    // Whether its template's x is negated before it is rotated.
    bool mirrored;
    // Whether its type's group is aggressive.
    bool aggressive;
    // Whether it lies on the shortest way from the start to the goal.
    bool main_path;
    // Its corners.
    const struct LocoPoint *outline;
    // How many.
    size_t corner_count;
    // Its markers.
    const struct LocoMarker *markers;
    // How many.
    size_t marker_count;
    // The game's own data, by name.
    const struct LocoProperty *properties;
    // How many.
    size_t property_count;
    // How high its template's origin lies.
    double elevation;
    // Where it begins, above its origin.
    double bottom;
    // How far up it reaches from there, or 0 if it fills every elevation.
    double height;
} LocoRoom;

// One door of a room's template.
typedef struct LocoDoorSide {
    // The room's id.
    uint32_t room;
    // Its index among the template's doors.
    uint32_t door;
    // Its name.
    const char *name;
    // The game's own data, by name.
    const struct LocoProperty *properties;
    // How many.
    size_t property_count;
} LocoDoorSide;

// An opening between two rooms.
typedef struct LocoDoor {
    // The room that its link leaves.
    struct LocoDoorSide first;
    // The room that its link reaches.
    struct LocoDoorSide second;
    // One end.
    struct LocoPoint from;
    // The other end.
    struct LocoPoint to;
    // Its middle.
    struct LocoPoint position;
    // The direction from the first room into the second.
    double rotation;
    // The socket of both doors.
    const char *socket;
    // What to put here.
    const char *asset;
    // The name of the key that opens it, or "".
    const char *lock;
    // The index of its link, or -1 if it is of another kind.
    int32_t link;
    // Whether it opens only from the first room into the second.
    bool one_way;
    // How high its sill is.
    double elevation;
    // Whether it is in a wall, the floor or the ceiling of the first room.
    enum LocoOpening opening;
    // Why it is there.
    enum LocoDoorKind kind;
} LocoDoor;

// A fixed door that leads nowhere.
typedef struct LocoWall {
    // Which door it closes.
    struct LocoDoorSide side;
    // One end.
    struct LocoPoint from;
    // The other end.
    struct LocoPoint to;
    // Its middle.
    struct LocoPoint position;
    // The direction out of the room.
    double rotation;
    // The door's socket.
    const char *socket;
    // What to put here.
    const char *asset;
    // Whether a special room was drawn for it, and none fitted.
    bool blocked;
    // How high its sill is.
    double elevation;
    // Whether it closes a door in a wall, or a hatch.
    enum LocoOpening opening;
} LocoWall;

// A key, which opens every door whose lock is its name.
typedef struct LocoKey {
    // Its name.
    const char *name;
    // Where it lies.
    struct LocoPoint position;
    // The id of the room that holds it.
    uint32_t room;
    // How high it lies.
    double elevation;
} LocoKey;

// An encounter in one room. A `LocoWalk` plays its waves, and the level's JSON lists them.
typedef struct LocoEncounter {
    // Its name in the project.
    const char *name;
    // For a reported objective, what the game reports.
    const char *report;
    // For survival, how long.
    double seconds;
    // The factor on its enemies' health and damage.
    double strength;
    // The sum of its enemies' threat, at a strength of 1.
    double threat;
    // The id of its room.
    uint32_t room;
    // What opens the way forward.
    enum LocoObjective objective;
    // Whether the door that the player came in by shuts too.
    bool seal;
    // The game's own data, by name.
    const struct LocoProperty *properties;
    // How many.
    size_t property_count;
} LocoEncounter;

// A side branch or a shortcut.
typedef struct LocoBranch {
    // The index of its rule in the recipe.
    uint32_t rule;
    // The id of the room that it leaves.
    uint32_t from;
    // The id of the room that it rejoins, or -1.
    int32_t to;
    // The ids of its rooms, in order.
    const uint32_t *rooms;
    // How many.
    size_t room_count;
} LocoBranch;

// Something that the recipe put on a marker.
typedef struct LocoProp {
    // Its name in the recipe.
    const char *prop;
    // What the game loads for it.
    const char *asset;
    // Where it is.
    struct LocoPoint position;
    // How high it is.
    double elevation;
    // Which way it faces.
    double rotation;
    // The id of its room.
    uint32_t room;
    // The index of its marker among that room's.
    uint32_t marker;
} LocoProp;

// A complete level, in world space. It owns all that it points to. Pass on the pointer, never a copy of the struct.
typedef struct LocoLevel {
    // The name of its recipe.
    const char *level;
    // A hash of the layout. Networked peers compare it.
    const char *fingerprint;
    // The seed that gave it.
    uint64_t seed;
    // The id of the room where the player begins.
    uint32_t start;
    // The id of the room where the level ends.
    uint32_t goal;
    // Every room.
    const struct LocoRoom *rooms;
    // How many.
    size_t room_count;
    // Every opening between two rooms.
    const struct LocoDoor *doors;
    // How many.
    size_t door_count;
    // Every fixed door that leads nowhere.
    const struct LocoWall *walls;
    // How many.
    size_t wall_count;
    // The keys to its locks.
    const struct LocoKey *keys;
    // How many.
    size_t key_count;
    // The encounters, by the id of their room.
    const struct LocoEncounter *encounters;
    // How many.
    size_t encounter_count;
    // The intensity of each room of the main path, from the start to the goal.
    const double *intensity;
    // How many.
    size_t intensity_count;
    // Everything that the game must load for it, sorted.
    const char *const *assets;
    // How many.
    size_t asset_count;
    // Its side branches and shortcuts.
    const struct LocoBranch *branches;
    // How many.
    size_t branch_count;
    // What stands on its markers, by room.
    const struct LocoProp *props;
    // How many.
    size_t prop_count;
} LocoLevel;

// A cell of the grid. (0, 0) is nearest the train's centre.
typedef struct LocoCell {
    // A `LocoSide`.
    int32_t side;
    // Along the train, toward its front.
    int32_t x;
    // Away from the train.
    int32_t y;
} LocoCell;

// A corner of one of the game's own obstacles. Corners in a row that have one `obstacle` are a polygon, a segment or
// a point.
typedef struct LocoObstacleCorner {
    // Any number that tells its obstacle from the one before.
    uint32_t obstacle;
    // The id of the obstacle's room.
    uint32_t room;
    // Where it is in the level.
    struct LocoPoint position;
} LocoObstacleCorner;

// A point and how high it is.
typedef struct LocoLocation {
    // To the right.
    double x;
    // Up, in the plan.
    double y;
    // How high it is.
    double elevation;
} LocoLocation;

// A point of a path. The way from one to the next is straight.
typedef struct LocoWaypoint {
    // Where it is, on the floor.
    struct LocoLocation at;
    // The id of the room that the path goes on in.
    uint32_t room;
    // The index of the doorway that it lies in, or of the hatch that the path has just come through, or -1.
    int32_t door;
    // Whether it is reached by climbing.
    bool climb;
} LocoWaypoint;

// A room near another.
typedef struct LocoNearRoom {
    // Its id.
    uint32_t room;
    // How many doors away it is.
    uint32_t doors;
} LocoNearRoom;

// A room of a route.
typedef struct LocoRouteStep {
    // Its id.
    uint32_t room;
    // The index of the door that leads into it, or -1 for the first room.
    int32_t door;
} LocoRouteStep;

// An upright rectangle of wall. Its room is on the left, looking from `from` to `to`.
typedef struct LocoWallSegment {
    // One end.
    struct LocoPoint from;
    // The other end.
    struct LocoPoint to;
    // The elevation where it begins.
    double bottom;
    // The elevation where it ends. In a room with no height, infinity.
    double top;
} LocoWallSegment;

// An enemy that has just appeared in a lane. Its strings last as long as the spawner.
typedef struct LocoLaneSpawn {
    // Its name.
    const char *enemy;
    // What the game loads for it.
    const char *asset;
    // The name of its lane.
    const char *lane_name;
    // Its health, times its strength.
    double health;
    // Its shield, times its strength.
    double shield;
    // Units a second.
    double speed;
    // The factor on its health, shield and damage.
    double strength;
    // Its number, counted from 0.
    uint32_t id;
    // The place of its name among the table's enemies, in alphabetical order.
    uint32_t kind;
    // The row of its wave.
    uint32_t wave;
    // Which arrival of that wave it is of, from 0.
    uint32_t arrival;
    // The number of its lane, from 0.
    uint32_t lane;
    // 1 if it is a boss, and 0 if not.
    uint32_t boss;
} LocoLaneSpawn;

// An enemy that has just appeared beside a train. Its strings last as long as the spawner.
typedef struct LocoSpawn {
    // Its name.
    const char *enemy;
    // What the game loads for it.
    const char *asset;
    // Its health, at the strength of the mission and of its wave.
    double health;
    // Its shield, at that strength.
    double shield;
    // Units a second.
    double speed;
    // Its number, counted from 0.
    uint32_t id;
    // The place of its name among the mission's enemies, in alphabetical order.
    uint32_t kind;
    // The row of its wave.
    uint32_t wave;
    // The cell that it holds.
    struct LocoCell cell;
} LocoSpawn;

// A part of an endless level. After the first, its start room is the goal room of the section before.
// Pass on the pointer, never a copy of the struct.
typedef struct LocoSection {
    // Its place in the stream, from 0.
    uint32_t number;
    // Where its start room lies in the world.
    struct LocoPoint origin;
    // How high its start room lies in the world.
    double elevation;
    // The fixed doors of its start and goal rooms that the section before or after it joins or walls.
    const struct LocoWall *passages;
    // How many.
    size_t passage_count;
} LocoSection;

// A file from a game's own archive.
typedef struct LocoFile {
    // From the project file's folder, with `/` between its parts.
    const char *path;
    // What it holds.
    const uint8_t *bytes;
    // How many bytes.
    size_t length;
} LocoFile;

// A square of cells. Columns count rightward and rows downward, from the level's origin.
typedef struct LocoChunk {
    // The column of its top left cell.
    int32_t column;
    // The row of that cell.
    int32_t row;
    // `LOCO_CHUNK` times `LOCO_CHUNK` values, row by row.
    const uint32_t *cells;
} LocoChunk;

// A layer of tiles, or of IntGrid values.
typedef struct LocoTileLayer {
    // Its name.
    const char *name;
    // How far right it is drawn, in pixels.
    int32_t offset_x;
    // How far down.
    int32_t offset_y;
    // From 0 to 1.
    double opacity;
    // Whether it is shown.
    bool visible;
    // The squares that it has anything in.
    const struct LocoChunk *chunks;
    // How many.
    size_t chunk_count;
} LocoTileLayer;

// A tileset. A tile is from the last one whose `first_id` is at most its id.
typedef struct LocoTileset {
    // Its name.
    const char *name;
    // The path of its image, or "" for a collection of images.
    const char *image;
    // The id of its first tile.
    uint32_t first_id;
    // The width of a tile, in pixels.
    uint32_t tile_width;
    // Its height.
    uint32_t tile_height;
    // How many tiles a row of the image has.
    uint32_t columns;
    // Pixels around the tiles.
    uint32_t margin;
    // Pixels between them.
    uint32_t spacing;
} LocoTileset;

// A Tiled object or an LDtk entity. Its lengths are in pixels, with y down.
typedef struct LocoMapObject {
    // From 1. A property that refers to another object is that object's id.
    uint32_t id;
    // The id of its room.
    uint32_t room;
    // Its name.
    const char *name;
    // Its class, or the kind of entity.
    const char *kind;
    // The name of its layer.
    const char *layer;
    // Its middle.
    struct LocoPoint centre;
    // Its width and height, before it is rotated.
    struct LocoPoint size;
    // Degrees clockwise.
    double rotation;
    // Its tile, or 0.
    uint32_t tile;
    // The corners of its shape. A point has one.
    const struct LocoPoint *corners;
    // How many.
    size_t corner_count;
    // Its custom properties or fields.
    const struct LocoProperty *properties;
    // How many.
    size_t property_count;
} LocoMapObject;

// A level as one map. All that it points to lives until it is freed.
typedef struct LocoTileMap {
    // The width of a cell, in pixels. 0 if no room has tiles.
    int32_t cell_width;
    // Its height.
    int32_t cell_height;
    // How many pixels make one unit of the level.
    double pixels_per_unit;
    // The leftmost column that has anything.
    int32_t column;
    // The top row.
    int32_t row;
    // How many columns there are from there.
    int32_t columns;
    // How many rows.
    int32_t rows;
    // The layers of tiles, from the lowest.
    const struct LocoTileLayer *layers;
    // How many.
    size_t layer_count;
    // LDtk's IntGrids.
    const struct LocoTileLayer *int_grids;
    // How many.
    size_t int_grid_count;
    // The collision grid. Each cell is a `LocoGround`.
    const struct LocoChunk *ground;
    // How many chunks.
    size_t ground_count;
    // The tilesets, by rising `first_id`.
    const struct LocoTileset *tilesets;
    // How many.
    size_t tileset_count;
    // The rooms' objects.
    const struct LocoMapObject *objects;
    // How many.
    size_t object_count;
} LocoTileMap;

// An enemy that has just appeared in a room. What it points to lasts until the walk gives another.
typedef struct LocoRoomSpawn {
    // Its name.
    const char *enemy;
    // The factor on its health and damage.
    double strength;
    // The id of its room.
    uint32_t room;
    // Its number in that room, counted from 0.
    uint32_t id;
    // The row of its wave.
    uint32_t wave;
    // 1 if it is a boss, and 0 if not.
    uint32_t boss;
    // Where it appears.
    struct LocoMarker marker;
} LocoRoomSpawn;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `LOCO_ABI` that the library was built with. Compare it with the header's.
uint32_t loco_abi(void);

// Why the last call that failed on this thread did, or "". It lasts until another fails on this thread.
const char *loco_last_error(void);

// Frees a string that the library returned as `char *`.
void loco_string_free(char *string);

// The generator number. A seed gives the same level only within one.
uint32_t loco_generator_number(void);

// Checks and compiles the recipe called `level`. Keep it for every seed.
struct LocoGenerator *loco_generator_new(const struct LocoProject *project, const char *level);

// Frees a generator. Its levels and generations live on.
void loco_generator_free(struct LocoGenerator *generator);

// The level of a seed. `number` counts the player's levels from 1, and changes only the strength of enemies.
struct LocoLevel *loco_generate(const struct LocoGenerator *generator, uint64_t seed, uint32_t number);

// A new level that keeps the start room and the `count` rooms whose ids are in `keep`, and draws the rest with `seed`.
// Rooms that lead to a kept one may be kept too. `number` is as in `loco_generate`.
struct LocoLevel *loco_generator_redraw(const struct LocoGenerator *generator,
                                        const struct LocoLevel *level,
                                        const uint32_t *keep,
                                        size_t count,
                                        uint64_t seed,
                                        uint32_t number);

// A new level with another template in place of one room. Every other room stays, if one fits between them.
// `number` is as in `loco_generate`.
struct LocoLevel *loco_generator_swap(const struct LocoGenerator *generator,
                                      const struct LocoLevel *level,
                                      uint32_t room,
                                      uint64_t seed,
                                      uint32_t number);

// Begins the level that `loco_generate` would give, to be spread over frames.
struct LocoGeneration *loco_generation_new(const struct LocoGenerator *generator, uint64_t seed, uint32_t number);

// Works for about `tries` tries. Gives 0 while there is more to do, and 1 once it has put the level in `*level`.
int32_t loco_generation_step(struct LocoGeneration *generation, uint64_t tries, struct LocoLevel **level);

// About how far it has come, from 0 to 1.
double loco_generation_progress(const struct LocoGeneration *generation);

// Frees a generation, finished or not.
void loco_generation_free(struct LocoGeneration *generation);

// The grid of a mission, with every cell free. `seed` decides the steps that it draws.
struct LocoGrid *loco_grid_new(const struct LocoProject *project, const char *mission, uint64_t seed);

// Draws the next step of the enemy on `*cell`, whose `LocoSpawn` had this `kind`. Gives 1 once the enemy holds the
// new cell, which is then in `*cell`, and 0 if it is boxed in.
int32_t loco_grid_step(struct LocoGrid *grid, uint32_t kind, struct LocoCell *cell);

// Gives a cell to the enemy `id`. Gives 1 if it was free, and 0 if not.
int32_t loco_grid_claim(struct LocoGrid *grid, struct LocoCell cell, uint32_t id);

// Frees a cell, as when its enemy dies. Gives 1 if it was held, and 0 if not.
int32_t loco_grid_release(struct LocoGrid *grid, struct LocoCell cell);

// Gives 1 and puts the id of the enemy that holds a cell in `*id`, or gives 0 if the cell is free.
int32_t loco_grid_occupant(const struct LocoGrid *grid, struct LocoCell cell, uint32_t *id);

// Puts where a cell lies in `*position`, and gives 0.
int32_t loco_grid_position(const struct LocoGrid *grid, struct LocoCell cell, struct LocoPoint *position);

// Gives 1 and puts the cell at a point in `*cell`, or gives 0 if the point is off the grid.
int32_t loco_grid_cell_at(const struct LocoGrid *grid, struct LocoPoint point, struct LocoCell *cell);

// Frees a grid.
void loco_grid_free(struct LocoGrid *grid);

// The level as JSON, as `locogen generate` prints it.
char *loco_level_json(const struct LocoLevel *level);

// The level as one list of things to place, in the JSON of `locogen export level --preset`.
// `preset` is a name such as "unity-3d". A 3D one uses `metres_per_unit`, and a 2D one `pixels_per_unit`.
char *loco_level_scene(const struct LocoLevel *level,
                       const char *preset,
                       double metres_per_unit,
                       double pixels_per_unit);

// Reads a level from its JSON, as from a save or from `locogen generate`.
struct LocoLevel *loco_level_parse(const char *json);

// Frees a level, and all that it points to.
void loco_level_free(struct LocoLevel *level);

// The mesh for a walker of `radius`. `metres_per_unit` is the project's.
//
// Markers with one of `tags` are obstacles, or with none given those tagged `obstacle`. So are the shapes in
// `corners`, and the solid tiles of `tiles`, which may be NULL.
struct LocoNavMesh *loco_nav_mesh_new(const struct LocoIndex *index,
                                      double radius,
                                      double metres_per_unit,
                                      const char *const *tags,
                                      size_t tag_count,
                                      const struct LocoObstacleCorner *corners,
                                      size_t corner_count,
                                      const struct LocoTileKit *tiles);

// Lists the corners of a room's triangles, three to each, counter-clockwise from above.
int32_t loco_nav_mesh_triangles(const struct LocoNavMesh *mesh,
                                uint32_t room,
                                struct LocoLocation *out,
                                size_t capacity);

// Gives 1 and puts in `*point` a point of a room where the walker fits, drawn evenly by `seed`, or gives 0.
int32_t loco_nav_mesh_random_point(const struct LocoNavMesh *mesh,
                                   uint32_t room,
                                   uint64_t seed,
                                   struct LocoLocation *point);

// Gives 1 and puts in `*point` the nearest point where the walker fits, in the room that holds `at`, or gives 0.
int32_t loco_nav_mesh_nearest(const struct LocoNavMesh *mesh, struct LocoLocation at, struct LocoLocation *point);

// Lists the waypoints of a path for someone who holds `keys`. The list is empty if there is none.
int32_t loco_nav_mesh_path(const struct LocoNavMesh *mesh,
                           struct LocoLocation from,
                           struct LocoLocation to,
                           const char *const *keys,
                           size_t key_count,
                           struct LocoWaypoint *out,
                           size_t capacity);

// Frees a navigation mesh.
void loco_nav_mesh_free(struct LocoNavMesh *mesh);

// A new player of the playthrough called `name`.
struct LocoPlaythrough *loco_playthrough_new(const struct LocoProject *project, const char *name, uint64_t seed);

// Goes on from a save, such as one of `locogen playthrough`. It fails if the save is damaged.
struct LocoPlaythrough *loco_playthrough_load(const struct LocoProject *project, const char *save);

// All its progress, as text with a checksum. In a level, `walk` is the one that `loco_playthrough_begin_level` gave.
// Between levels it is NULL.
char *loco_playthrough_save(const struct LocoPlaythrough *playthrough, const struct LocoWalk *walk);

// A walk of the level that the save was in, or else of the next level, which this generates.
// It fails if a train's mission is next.
struct LocoWalk *loco_playthrough_begin_level(struct LocoPlaythrough *playthrough);

// Leaves the level for the next, and gives 0. The game decides when.
int32_t loco_playthrough_finish_level(struct LocoPlaythrough *playthrough);

// How many levels are finished.
int32_t loco_playthrough_levels(const struct LocoPlaythrough *playthrough);

// Gives 1 if the last leg is finished, and 0 if not.
int32_t loco_playthrough_is_finished(const struct LocoPlaythrough *playthrough);

// The points so far, or 0 if `playthrough` is NULL.
int64_t loco_playthrough_score(const struct LocoPlaythrough *playthrough);

// Sets the points, and gives 0.
int32_t loco_playthrough_set_score(struct LocoPlaythrough *playthrough, int64_t score);

// The game's own data, as a JSON object.
char *loco_playthrough_data(const struct LocoPlaythrough *playthrough);

// Replaces the game's own data with a JSON object of strings, numbers and bools, and gives 0.
int32_t loco_playthrough_set_data(struct LocoPlaythrough *playthrough, const char *json);

// Frees a playthrough. Its walks live on.
void loco_playthrough_free(struct LocoPlaythrough *playthrough);

// Reads a `.ron` or `.json` file.
struct LocoProject *loco_project_load(const char *path);

// Reads a project from `length` bytes of UTF-8, as from an engine's own archive. `syntax` is a `LocoSyntax`.
struct LocoProject *loco_project_parse(const char *bytes, size_t length, int32_t syntax);

// Every error and warning in the project, one to a line, or "" if there are none.
char *loco_project_check(const struct LocoProject *project);

// How many metres one of the project's units is.
double loco_project_metres_per_unit(const struct LocoProject *project);

// Has a pilot play a mission with its default carts. Gives one event to a line, as `locogen play --events` does.
// `skill` is a `LocoSkill`.
char *loco_project_play(const struct LocoProject *project, const char *mission, uint64_t seed, int32_t skill);

// Frees a project. What was made from it lives on.
void loco_project_free(struct LocoProject *project);

// Indexes a level for questions.
struct LocoIndex *loco_index_new(const struct LocoLevel *level);

// Gives 1 and puts the id of the room that holds a point in `*room`, or gives 0. Every doorway is in a room.
int32_t loco_index_room_at(const struct LocoIndex *index, struct LocoLocation at, uint32_t *room);

// Lists the indices of a room's doors.
int32_t loco_index_doors(const struct LocoIndex *index, uint32_t room, uint32_t *out, size_t capacity);

// Lists the ids of the rooms that share a door with `room`.
int32_t loco_index_neighbours(const struct LocoIndex *index, uint32_t room, uint32_t *out, size_t capacity);

// Lists the rooms that are at most `doors` doors from `room`, the nearest first, whether those doors open or not.
int32_t loco_index_within(const struct LocoIndex *index,
                          uint32_t room,
                          uint32_t doors,
                          struct LocoNearRoom *out,
                          size_t capacity);

// Lists the rooms of a way through the fewest doors for someone who holds `keys`. The list is empty if there is none.
int32_t loco_index_route(const struct LocoIndex *index,
                         uint32_t from,
                         uint32_t to,
                         const char *const *keys,
                         size_t key_count,
                         struct LocoRouteStep *out,
                         size_t capacity);

// Lists the ids of the rooms that can be seen from `eye`, for culling. Every door is open but those in `shut`.
int32_t loco_index_visible_from(const struct LocoIndex *index,
                                struct LocoLocation eye,
                                const uint32_t *shut,
                                size_t shut_count,
                                uint32_t *out,
                                size_t capacity);

// Lists a room's walls with its joined doorways cut out, for collision.
int32_t loco_index_walls(const struct LocoIndex *index, uint32_t room, struct LocoWallSegment *out, size_t capacity);

// The floor of an elevation in a room, counted from the level's lowest.
int32_t loco_index_floor(const struct LocoIndex *index, uint32_t room, double elevation);

// Frees an index.
void loco_index_free(struct LocoIndex *index);

// A map of the `visited` rooms of one `floor`, or of all floors if that is -1.
struct LocoMinimap *loco_minimap_new(const struct LocoIndex *index,
                                     const uint32_t *visited,
                                     size_t visited_count,
                                     int32_t floor);

// Lists the `LocoMapPixel` of each pixel of a picture that holds the whole map, row by row from the top.
int32_t loco_minimap_pixels(const struct LocoMinimap *minimap,
                            uint32_t width,
                            uint32_t height,
                            uint8_t *out,
                            size_t capacity);

// Puts in `*pixel` where a point of the level is in such a picture, from its top left corner, and gives 0.
int32_t loco_minimap_to_pixel(const struct LocoMinimap *minimap,
                              uint32_t width,
                              uint32_t height,
                              struct LocoPoint point,
                              struct LocoPoint *pixel);

// Frees a minimap.
void loco_minimap_free(struct LocoMinimap *minimap);

// An empty checklist. With a `timeout` above 0, what it waits for fails after that many seconds without progress.
struct LocoChecklist *loco_checklist_new(double timeout);

// Waits for one more thing, whose `kind` is a `LocoItem`. Gives the `LocoStatus`.
int32_t loco_checklist_add(struct LocoChecklist *checklist, int32_t kind, const char *name);

// Reports that the level is there, and waits for each of its assets. Gives the `LocoStatus`.
int32_t loco_checklist_level_ready(struct LocoChecklist *checklist, const struct LocoLevel *level);

// Reports how far something has come, from 0 to 1. `kind` is a `LocoItem`. Gives the `LocoStatus`.
int32_t loco_checklist_report(struct LocoChecklist *checklist, int32_t kind, const char *name, double progress);

// Reports that something is ready. `kind` is a `LocoItem`. Gives the `LocoStatus`.
int32_t loco_checklist_ready(struct LocoChecklist *checklist, int32_t kind, const char *name);

// Reports that something has failed, and why. `kind` is a `LocoItem`. Gives the `LocoStatus`.
int32_t loco_checklist_fail(struct LocoChecklist *checklist, int32_t kind, const char *name, const char *reason);

// Lets `seconds` pass, toward the timeout. Gives the `LocoStatus`.
int32_t loco_checklist_advance(struct LocoChecklist *checklist, double seconds);

// From 0 to 1, which it reaches only when all is ready.
double loco_checklist_progress(const struct LocoChecklist *checklist);

// What has failed and why, or else what is waited for.
char *loco_checklist_describe(const struct LocoChecklist *checklist);

// Frees a checklist.
void loco_checklist_free(struct LocoChecklist *checklist);

// The spawner of a mission, at time 0 and for one player.
struct LocoSpawner *loco_spawner_new(const struct LocoProject *project, const char *mission, uint64_t seed);

// The same for an encounter by itself. Its lanes are its marker tags, in alphabetical order.
struct LocoSpawner *loco_spawner_new_encounter(const struct LocoProject *project, const char *encounter, uint64_t seed);

// Says how many play, and gives 0. It fails once the spawner has begun.
int32_t loco_spawner_set_players(struct LocoSpawner *spawner, uint32_t players);

// How many lanes it has. A train's are "left" and "right".
int32_t loco_spawner_lane_count(const struct LocoSpawner *spawner);

// The name of a lane. It lasts as long as the spawner.
const char *loco_spawner_lane_name(const struct LocoSpawner *spawner, uint32_t lane);

// With `shut` not 0, makes the enemies of a lane wait, as when it has no room. With 0 they come again. Gives 0.
int32_t loco_spawner_shut_lane(struct LocoSpawner *spawner, uint32_t lane, int32_t shut);

// The seconds after which the mission or encounter is over, or 0 if it sets none. The game ends it.
double loco_spawner_time_limit(const struct LocoSpawner *spawner);

// Lets `seconds` pass, and gives 0. Then call `loco_spawner_next_in_lane` or `loco_spawner_next` until it gives 0.
int32_t loco_spawner_advance(struct LocoSpawner *spawner, double seconds);

// Gives 1 and puts the next enemy that is due in `*spawn`, or gives 0.
int32_t loco_spawner_next_in_lane(struct LocoSpawner *spawner, struct LocoLaneSpawn *spawn);

// Gives 1 and puts the next enemy that is due beside a train in `*spawn`, or gives 0.
// The enemy takes a free cell of the grid's furthest row, and waits if there is none.
// If `grid` is NULL it never waits, and only its cell's side is set.
int32_t loco_spawner_next(struct LocoSpawner *spawner, struct LocoGrid *grid, struct LocoSpawn *spawn);

// Reports a death, by any cause. Gives 1 if that cleared its wave, and 0 if not. On a grid, release its cell too.
int32_t loco_spawner_killed(struct LocoSpawner *spawner, uint32_t id);

// Reports something that has happened in the game. Gives 1 if a wave was waiting for it, and 0 if not.
int32_t loco_spawner_report(struct LocoSpawner *spawner, const char *event);

// Reports how hard pressed the players are. Gives 1 if drawn waves now hold back, and 0 if not.
int32_t loco_spawner_set_stress(struct LocoSpawner *spawner, double stress);

// Gives 1 if every wave has come and every enemy has died, and 0 if not.
int32_t loco_spawner_is_cleared(const struct LocoSpawner *spawner);

// Its state at this moment, as text with a checksum. The game saves its living enemies and shut lanes itself.
char *loco_spawner_save(const struct LocoSpawner *spawner);

// Goes on from a save, with its seed and players, and gives 0. It fails, and changes nothing, if the save is damaged
// or of another table.
int32_t loco_spawner_load(struct LocoSpawner *spawner, const char *save);

// Frees a spawner.
void loco_spawner_free(struct LocoSpawner *spawner);

// Begins an endless level, each of whose sections keeps clear of the `behind` before it. 8 is usual.
struct LocoStream *loco_stream_new(const struct LocoGenerator *generator, uint64_t seed, uint32_t behind);

// Goes on from a save. It fails if that is damaged, or if a room that stands has another outline now.
struct LocoStream *loco_stream_load(const struct LocoGenerator *generator, const char *save);

// The sections that stand and those made ahead, as text with a checksum.
char *loco_stream_save(const struct LocoStream *stream);

// Works ahead for about `tries` tries. Gives 1 once `loco_stream_next` would answer at once, and 0 before.
int32_t loco_stream_step(struct LocoStream *stream, uint64_t tries);

// Does the work that is left, and gives the next section. The oldest is dropped if more than `behind` precede it.
struct LocoSection *loco_stream_next(struct LocoStream *stream);

// How many sections were given and not yet dropped.
int32_t loco_stream_section_count(const struct LocoStream *stream);

// The `nth` of those, from 0 for the oldest, to build after loading.
struct LocoSection *loco_stream_section(const struct LocoStream *stream, uint32_t nth);

// Frees a stream. Its sections live on.
void loco_stream_free(struct LocoStream *stream);

// A copy of its level, with the start room at the origin. Free it as any other.
struct LocoLevel *loco_section_level(const struct LocoSection *section);

// What `loco_level_scene` gives, less the goal room and its markers. The next section has those.
char *loco_section_scene(const struct LocoSection *section,
                         const char *preset,
                         double metres_per_unit,
                         double pixels_per_unit);

// Frees a section.
void loco_section_free(struct LocoSection *section);

// Reads the maps that the project's rooms were imported from. `folder` holds the project file.
struct LocoTileKit *loco_tile_kit_open(const struct LocoProject *project, const char *folder);

// The same from `count` files in memory: maps, tilesets and templates, but no image. It keeps none of them.
struct LocoTileKit *loco_tile_kit_read(const struct LocoProject *project, const struct LocoFile *files, size_t count);

// Frees a kit. The maps that it made live on.
void loco_tile_kit_free(struct LocoTileKit *kit);

// Composes a level's map. It fails, and names the file, if the kit lacked one that a room of the level needs.
struct LocoTileMap *loco_tile_map_new(const struct LocoTileKit *kit, const struct LocoLevel *level);

// The `LocoGround` of a cell.
int32_t loco_tile_map_ground(const struct LocoTileMap *map, int32_t column, int32_t row);

// Frees a map, and all that it points to.
void loco_tile_map_free(struct LocoTileMap *map);

// A player in the level's start room.
struct LocoWalk *loco_walk_new(const struct LocoLevel *level);

// The id of the room that the player is in.
int32_t loco_walk_room(const struct LocoWalk *walk);

// The elevation at which the player came into that room, or NaN if `walk` is null.
double loco_walk_elevation(const struct LocoWalk *walk);

// The `LocoBarrier` at a door, given by its index in the level.
int32_t loco_walk_barrier(const struct LocoWalk *walk, uint32_t door);

// Moves the player through a door, and gives the id of the room beyond. It fails at a barrier.
int32_t loco_walk_go_through(struct LocoWalk *walk, uint32_t door);

// Puts the player in any room, as for a respawn or fast travel. Gives 1 if the level has that room, and 0 if not.
int32_t loco_walk_teleport(struct LocoWalk *walk, uint32_t room);

// Lists the ids of the rooms that the player has been in.
int32_t loco_walk_visited(const struct LocoWalk *walk, uint32_t *out, size_t capacity);

// Picks up a key. Gives 1 if it lay in the player's room, and 0 if not.
int32_t loco_walk_take_key(struct LocoWalk *walk, const char *name);

// Lets `seconds` pass in the player's room, and gives 0. Then call `loco_walk_next` until it gives 0.
int32_t loco_walk_advance(struct LocoWalk *walk, double seconds);

// Gives 1 and puts the next enemy that is due in the player's room in `*spawn`, or gives 0.
int32_t loco_walk_next(struct LocoWalk *walk, struct LocoRoomSpawn *spawn);

// Reports the death of the enemy that had this `room` and `id`. Gives 1 if it was alive, and 0 if not.
int32_t loco_walk_killed(struct LocoWalk *walk, uint32_t room, uint32_t id);

// Reports something that the player has done. Gives 1 if the encounter of the player's room waited for it, and 0 if not.
int32_t loco_walk_report(struct LocoWalk *walk,
                         const char *name);

// Says how many play the encounter of the player's room. Call it on entering: it gives 1 if the encounter had not
// begun, and 0, changing nothing, if it had or there is none.
int32_t loco_walk_set_players(struct LocoWalk *walk, uint32_t players);

// Reports how hard pressed the players are to the encounter of their room, and gives 0.
int32_t loco_walk_set_stress(struct LocoWalk *walk, double stress);

// How much of the objective of the player's room is met, from 0 to 1. It is 1 when it is met, or there is none.
double loco_walk_progress(const struct LocoWalk *walk);

// Gives 1 if the player is in the goal and has met its objective, and 0 if not.
int32_t loco_walk_is_finished(const struct LocoWalk *walk);

// Its level, the player's room, the keys and the fights, as text with a checksum.
// The game saves where its enemies have moved to, and their health.
char *loco_walk_save(const struct LocoWalk *walk);

// Goes on from a save. It needs no project.
struct LocoWalk *loco_walk_load(const char *save);

// A copy of its level, to build after loading. Free it as any other.
struct LocoLevel *loco_walk_level(const struct LocoWalk *walk);

// Gives 1 and puts the `nth` living enemy of the player's room in `*spawn`, from 0, or gives 0 if there are fewer.
// After loading, create these again.
int32_t loco_walk_living(struct LocoWalk *walk, uint32_t nth, struct LocoRoomSpawn *spawn);

// Frees a walk.
void loco_walk_free(struct LocoWalk *walk);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LOCO_H */
