// Generated from locolib/ffi/src: do not edit. The comments are those of loco.h.
// Where they say 1 or 0 a method gives a bool, and where a call fails it throws a LocoException.

using System;
using System.Runtime.InteropServices;

namespace Loco
{
    /// <summary>Holds the start until the level, its assets and the game's systems are ready.</summary>
    public sealed partial class Checklist : Handle
    {
        internal Checklist(IntPtr made) : base(made, Native.loco_checklist_free) { }

        /// <summary>An empty checklist. With a `timeout` above 0, what it waits for fails after that many seconds without progress.</summary>
        public Checklist(double timeout = 0)
            : this(Native.loco_checklist_new(timeout)) { }

        /// <summary>Waits for one more thing, whose `kind` is a `LocoItem`. Gives the `LocoStatus`.</summary>
        public Status Add(Item kind, string name) =>
            (Status)Native.Check(Native.loco_checklist_add(this, kind, Native.Utf8(name)));

        /// <summary>Reports that the level is there, and waits for each of its assets. Gives the `LocoStatus`.</summary>
        public Status LevelReady(Level level) =>
            (Status)Native.Check(Native.loco_checklist_level_ready(this, Native.OrNull(level)));

        /// <summary>Reports how far something has come, from 0 to 1. `kind` is a `LocoItem`. Gives the `LocoStatus`.</summary>
        public Status Report(Item kind, string name, double progress) =>
            (Status)Native.Check(Native.loco_checklist_report(this, kind, Native.Utf8(name), progress));

        /// <summary>Reports that something is ready. `kind` is a `LocoItem`. Gives the `LocoStatus`.</summary>
        public Status Ready(Item kind, string name) =>
            (Status)Native.Check(Native.loco_checklist_ready(this, kind, Native.Utf8(name)));

        /// <summary>Reports that something has failed, and why. `kind` is a `LocoItem`. Gives the `LocoStatus`.</summary>
        public Status Fail(Item kind, string name, string reason) =>
            (Status)Native.Check(Native.loco_checklist_fail(this, kind, Native.Utf8(name), Native.Utf8(reason)));

        /// <summary>Lets `seconds` pass, toward the timeout. Gives the `LocoStatus`.</summary>
        public Status Advance(double seconds) =>
            (Status)Native.Check(Native.loco_checklist_advance(this, seconds));

        /// <summary>From 0 to 1, which it reaches only when all is ready.</summary>
        public double Progress => Native.loco_checklist_progress(this);
    }

    /// <summary>A level being generated.</summary>
    public sealed partial class Generation : Handle
    {
        internal Generation(IntPtr made) : base(made, Native.loco_generation_free) { }

        /// <summary>Begins the level that `loco_generate` would give, to be spread over frames.</summary>
        public Generation(Generator generator, ulong seed, long number = 1)
            : this(Native.loco_generation_new(Native.OrNull(generator), seed, checked((uint)number))) { }

        /// <summary>About how far it has come, from 0 to 1.</summary>
        public double Progress => Native.loco_generation_progress(this);
    }

    /// <summary>A compiled recipe, which turns seeds into levels.</summary>
    public sealed partial class Generator : Handle
    {
        internal Generator(IntPtr made) : base(made, Native.loco_generator_free) { }

        /// <summary>The generator number. A seed gives the same level only within one.</summary>
        public static uint Number() =>
            Native.loco_generator_number();

        /// <summary>Checks and compiles the recipe called `level`. Keep it for every seed.</summary>
        public Generator(Project project, string level)
            : this(Native.loco_generator_new(Native.OrNull(project), Native.Utf8(level))) { }

        /// <summary>The level of a seed. `number` counts the player's levels from 1, and changes only the strength of enemies.</summary>
        public Level Generate(ulong seed, long number = 1) =>
            new Level(Native.loco_generate(this, seed, checked((uint)number)));

        /// <summary>A new level that keeps the start room and the `count` rooms whose ids are in `keep`, and draws the rest with `seed`. Rooms that lead to a kept one may be kept too. `number` is as in `loco_generate`.</summary>
        public Level Redraw(Level level, uint[] keep, ulong seed, long number = 1) =>
            new Level(Native.loco_generator_redraw(this, Native.OrNull(level), keep, Native.Count(keep), seed, checked((uint)number)));

        /// <summary>A new level with another template in place of one room. Every other room stays, if one fits between them. `number` is as in `loco_generate`.</summary>
        public Level Swap(Level level, long room, ulong seed, long number = 1) =>
            new Level(Native.loco_generator_swap(this, Native.OrNull(level), checked((uint)room), seed, checked((uint)number)));
    }

    /// <summary>The cells on both sides of the train, and who holds each. The train's centre is the origin, and it heads along +x.</summary>
    public sealed partial class SpawnGrid : Handle
    {
        internal SpawnGrid(IntPtr made) : base(made, Native.loco_grid_free) { }

        /// <summary>The grid of a mission, with every cell free. `seed` decides the steps that it draws.</summary>
        public SpawnGrid(Project project, string mission, ulong seed)
            : this(Native.loco_grid_new(Native.OrNull(project), Native.Utf8(mission), seed)) { }

        /// <summary>Gives a cell to the enemy `id`. Gives 1 if it was free, and 0 if not.</summary>
        public bool Claim(Cell cell, long id) =>
            Native.Check(Native.loco_grid_claim(this, cell, checked((uint)id))) > 0;

        /// <summary>Frees a cell, as when its enemy dies. Gives 1 if it was held, and 0 if not.</summary>
        public bool Release(Cell cell) =>
            Native.Check(Native.loco_grid_release(this, cell)) > 0;

        /// <summary>Gives 1 and puts the id of the enemy that holds a cell in `*id`, or gives 0 if the cell is free.</summary>
        public bool Occupant(Cell cell, out uint id)
        {
            id = default(uint);
            return Native.Check(Native.loco_grid_occupant(this, cell, ref id)) > 0;
        }

        /// <summary>Puts where a cell lies in `*position`, and gives 0.</summary>
        public Point Position(Cell cell)
        {
            var position = default(Point);
            Native.Check(Native.loco_grid_position(this, cell, ref position));
            return position;
        }

        /// <summary>Gives 1 and puts the cell at a point in `*cell`, or gives 0 if the point is off the grid.</summary>
        public bool CellAt(Point point, out Cell cell)
        {
            cell = default(Cell);
            return Native.Check(Native.loco_grid_cell_at(this, point, ref cell)) > 0;
        }
    }

    /// <summary>A level, indexed for questions.</summary>
    public sealed partial class LevelIndex : Handle
    {
        internal LevelIndex(IntPtr made) : base(made, Native.loco_index_free) { }

        /// <summary>Indexes a level for questions.</summary>
        public LevelIndex(Level level)
            : this(Native.loco_index_new(Native.OrNull(level))) { }

        /// <summary>Gives 1 and puts the id of the room that holds a point in `*room`, or gives 0. Every doorway is in a room.</summary>
        public bool RoomAt(Location at, out uint room)
        {
            room = default(uint);
            return Native.Check(Native.loco_index_room_at(this, at, ref room)) > 0;
        }

        /// <summary>Lists the indices of a room's doors.</summary>
        public uint[] Doors(long room) =>
            Native.List<uint>(list => Native.loco_index_doors(this, checked((uint)room), list, Native.Count(list)));

        /// <summary>Lists the ids of the rooms that share a door with `room`.</summary>
        public uint[] Neighbours(long room) =>
            Native.List<uint>(list => Native.loco_index_neighbours(this, checked((uint)room), list, Native.Count(list)));

        /// <summary>Lists the rooms that are at most `doors` doors from `room`, the nearest first, whether those doors open or not.</summary>
        public NearRoom[] Within(long room, long doors) =>
            Native.List<NearRoom>(list => Native.loco_index_within(this, checked((uint)room), checked((uint)doors), list, Native.Count(list)));

        /// <summary>Lists the rooms of a way through the fewest doors for someone who holds `keys`. The list is empty if there is none.</summary>
        public RouteStep[] Route(long from, long to, string[] keys) =>
            Native.List<RouteStep>(list => Pins.During(pins => Native.loco_index_route(this, checked((uint)from), checked((uint)to), pins.Add(keys), Native.Count(keys), list, Native.Count(list))));

        /// <summary>Lists the ids of the rooms that can be seen from `eye`, for culling. Every door is open but those in `shut`.</summary>
        public uint[] VisibleFrom(Location eye, uint[] shut) =>
            Native.List<uint>(list => Native.loco_index_visible_from(this, eye, shut, Native.Count(shut), list, Native.Count(list)));

        /// <summary>Lists a room's walls with its joined doorways cut out, for collision.</summary>
        public WallSegment[] Walls(long room) =>
            Native.List<WallSegment>(list => Native.loco_index_walls(this, checked((uint)room), list, Native.Count(list)));

        /// <summary>The floor of an elevation in a room, counted from the level's lowest.</summary>
        public int Floor(long room, double elevation) =>
            Native.Check(Native.loco_index_floor(this, checked((uint)room), elevation));
    }

    /// <summary>A map of the rooms that a player has been in.</summary>
    public sealed partial class Minimap : Handle
    {
        internal Minimap(IntPtr made) : base(made, Native.loco_minimap_free) { }

        /// <summary>A map of the `visited` rooms of one `floor`, or of all floors if that is -1.</summary>
        public Minimap(LevelIndex index, uint[] visited, int floor)
            : this(Native.loco_minimap_new(Native.OrNull(index), visited, Native.Count(visited), floor)) { }

        /// <summary>Lists the `LocoMapPixel` of each pixel of a picture that holds the whole map, row by row from the top.</summary>
        public byte[] Pixels(long width, long height) =>
            Native.List<byte>(list => Native.loco_minimap_pixels(this, checked((uint)width), checked((uint)height), list, Native.Count(list)));

        /// <summary>Puts in `*pixel` where a point of the level is in such a picture, from its top left corner, and gives 0.</summary>
        public Point ToPixel(long width, long height, Point point)
        {
            var pixel = default(Point);
            Native.Check(Native.loco_minimap_to_pixel(this, checked((uint)width), checked((uint)height), point, ref pixel));
            return pixel;
        }
    }

    /// <summary>Where the middle of a round walker can be in a level.</summary>
    public sealed partial class NavigationMesh : Handle
    {
        internal NavigationMesh(IntPtr made) : base(made, Native.loco_nav_mesh_free) { }

        /// <summary>The mesh for a walker of `radius`. `metres_per_unit` is the project's.  Markers with one of `tags` are obstacles, or with none given those tagged `obstacle`. So are the shapes in `corners`, and the solid tiles of `tiles`, which may be NULL.</summary>
        public NavigationMesh(LevelIndex index, double radius, double metresPerUnit, string[] tags, ObstacleCorner[] corners, TileKit tiles)
            : this(Pins.During(pins => Native.loco_nav_mesh_new(Native.OrNull(index), radius, metresPerUnit, pins.Add(tags), Native.Count(tags), corners, Native.Count(corners), Native.OrNull(tiles)))) { }

        /// <summary>Lists the corners of a room's triangles, three to each, counter-clockwise from above.</summary>
        public Location[] Triangles(long room) =>
            Native.List<Location>(list => Native.loco_nav_mesh_triangles(this, checked((uint)room), list, Native.Count(list)));

        /// <summary>Gives 1 and puts in `*point` a point of a room where the walker fits, drawn evenly by `seed`, or gives 0.</summary>
        public bool RandomPoint(long room, ulong seed, out Location point)
        {
            point = default(Location);
            return Native.Check(Native.loco_nav_mesh_random_point(this, checked((uint)room), seed, ref point)) > 0;
        }

        /// <summary>Gives 1 and puts in `*point` the nearest point where the walker fits, in the room that holds `at`, or gives 0.</summary>
        public bool Nearest(Location at, out Location point)
        {
            point = default(Location);
            return Native.Check(Native.loco_nav_mesh_nearest(this, at, ref point)) > 0;
        }

        /// <summary>Lists the waypoints of a path for someone who holds `keys`. The list is empty if there is none.</summary>
        public Waypoint[] Path(Location from, Location to, string[] keys) =>
            Native.List<Waypoint>(list => Pins.During(pins => Native.loco_nav_mesh_path(this, from, to, pins.Add(keys), Native.Count(keys), list, Native.Count(list))));
    }

    /// <summary>One player's progress through a playthrough of levels.</summary>
    public sealed partial class Playthrough : Handle
    {
        internal Playthrough(IntPtr made) : base(made, Native.loco_playthrough_free) { }

        /// <summary>A new player of the playthrough called `name`.</summary>
        public Playthrough(Project project, string name, ulong seed)
            : this(Native.loco_playthrough_new(Native.OrNull(project), Native.Utf8(name), seed)) { }

        /// <summary>Goes on from a save, such as one of `locogen playthrough`. It fails if the save is damaged.</summary>
        public static Playthrough Load(Project project, string save) =>
            new Playthrough(Native.loco_playthrough_load(Native.OrNull(project), Native.Utf8(save)));

        /// <summary>All its progress, as text with a checksum. In a level, `walk` is the one that `loco_playthrough_begin_level` gave. Between levels it is NULL.</summary>
        public string Save(Walk walk) =>
            Native.Take(Native.loco_playthrough_save(this, Native.OrNull(walk)));

        /// <summary>A walk of the level that the save was in, or else of the next level, which this generates. It fails if a train's mission is next.</summary>
        public Walk BeginLevel() =>
            new Walk(Native.loco_playthrough_begin_level(this));

        /// <summary>Leaves the level for the next, and gives 0. The game decides when.</summary>
        public void FinishLevel() =>
            Native.Check(Native.loco_playthrough_finish_level(this));

        /// <summary>How many levels are finished.</summary>
        public int Levels => Native.Check(Native.loco_playthrough_levels(this));

        /// <summary>Gives 1 if the last leg is finished, and 0 if not.</summary>
        public bool IsFinished => Native.Check(Native.loco_playthrough_is_finished(this)) > 0;

        /// <summary>The points so far, or 0 if `playthrough` is NULL.</summary>
        public long Score => Native.loco_playthrough_score(this);

        /// <summary>Sets the points, and gives 0.</summary>
        public void SetScore(long score) =>
            Native.Check(Native.loco_playthrough_set_score(this, score));

        /// <summary>The game's own data, as a JSON object.</summary>
        public string GetData() =>
            Native.Take(Native.loco_playthrough_data(this));

        /// <summary>Replaces the game's own data with a JSON object of strings, numbers and bools, and gives 0.</summary>
        public void SetData(string json) =>
            Native.Check(Native.loco_playthrough_set_data(this, Native.Utf8(json)));
    }

    /// <summary>A project.</summary>
    public sealed partial class Project : Handle
    {
        internal Project(IntPtr made) : base(made, Native.loco_project_free) { }

        /// <summary>Reads a `.ron` or `.json` file.</summary>
        public static Project Load(string path) =>
            new Project(Native.loco_project_load(Native.Utf8(path)));

        /// <summary>Every error and warning in the project, one to a line, or "" if there are none.</summary>
        public string Check() =>
            Native.Take(Native.loco_project_check(this));

        /// <summary>How many metres one of the project's units is.</summary>
        public double MetresPerUnit => Native.loco_project_metres_per_unit(this);

        /// <summary>Has a pilot play a mission with its default carts. Gives one event to a line, as `locogen play --events` does. `skill` is a `LocoSkill`.</summary>
        public string Play(string mission, ulong seed, Skill skill) =>
            Native.Take(Native.loco_project_play(this, Native.Utf8(mission), seed, skill));
    }

    /// <summary>Plays the waves of a mission or an encounter, for a game with its own combat.</summary>
    public sealed partial class Spawner : Handle
    {
        internal Spawner(IntPtr made) : base(made, Native.loco_spawner_free) { }

        /// <summary>The spawner of a mission, at time 0 and for one player.</summary>
        public Spawner(Project project, string mission, ulong seed)
            : this(Native.loco_spawner_new(Native.OrNull(project), Native.Utf8(mission), seed)) { }

        /// <summary>The same for an encounter by itself. Its lanes are its marker tags, in alphabetical order.</summary>
        public static Spawner OfEncounter(Project project, string encounter, ulong seed) =>
            new Spawner(Native.loco_spawner_new_encounter(Native.OrNull(project), Native.Utf8(encounter), seed));

        /// <summary>Says how many play, and gives 0. It fails once the spawner has begun.</summary>
        public void SetPlayers(long players) =>
            Native.Check(Native.loco_spawner_set_players(this, checked((uint)players)));

        /// <summary>How many lanes it has. A train's are "left" and "right".</summary>
        public int LaneCount => Native.Check(Native.loco_spawner_lane_count(this));

        /// <summary>The name of a lane. It lasts as long as the spawner.</summary>
        public string LaneName(long lane) =>
            Native.Read(Native.loco_spawner_lane_name(this, checked((uint)lane)));

        /// <summary>The seconds after which the mission or encounter is over, or 0 if it sets none. The game ends it.</summary>
        public double TimeLimit => Native.loco_spawner_time_limit(this);

        /// <summary>Lets `seconds` pass, and gives 0. Then call `loco_spawner_next_in_lane` or `loco_spawner_next` until it gives 0.</summary>
        public void Advance(double seconds) =>
            Native.Check(Native.loco_spawner_advance(this, seconds));

        /// <summary>Gives 1 and puts the next enemy that is due in `*spawn`, or gives 0.</summary>
        public bool Next(out LaneSpawn spawn)
        {
            spawn = default(LaneSpawn);
            return Native.Check(Native.loco_spawner_next_in_lane(this, ref spawn)) > 0;
        }

        /// <summary>Gives 1 and puts the next enemy that is due beside a train in `*spawn`, or gives 0. The enemy takes a free cell of the grid's furthest row, and waits if there is none. If `grid` is NULL it never waits, and only its cell's side is set.</summary>
        public bool Next(SpawnGrid grid, out Spawn spawn)
        {
            spawn = default(Spawn);
            return Native.Check(Native.loco_spawner_next(this, Native.OrNull(grid), ref spawn)) > 0;
        }

        /// <summary>Reports a death, by any cause. Gives 1 if that cleared its wave, and 0 if not. On a grid, release its cell too.</summary>
        public bool Killed(long id) =>
            Native.Check(Native.loco_spawner_killed(this, checked((uint)id))) > 0;

        /// <summary>Reports something that has happened in the game. Gives 1 if a wave was waiting for it, and 0 if not.</summary>
        public bool Report(string @event) =>
            Native.Check(Native.loco_spawner_report(this, Native.Utf8(@event))) > 0;

        /// <summary>Reports how hard pressed the players are. Gives 1 if drawn waves now hold back, and 0 if not.</summary>
        public bool SetStress(double stress) =>
            Native.Check(Native.loco_spawner_set_stress(this, stress)) > 0;

        /// <summary>Gives 1 if every wave has come and every enemy has died, and 0 if not.</summary>
        public bool IsCleared => Native.Check(Native.loco_spawner_is_cleared(this)) > 0;

        /// <summary>Its state at this moment, as text with a checksum. The game saves its living enemies and shut lanes itself.</summary>
        public string Save() =>
            Native.Take(Native.loco_spawner_save(this));

        /// <summary>Goes on from a save, with its seed and players, and gives 0. It fails, and changes nothing, if the save is damaged or of another table.</summary>
        public void Load(string save) =>
            Native.Check(Native.loco_spawner_load(this, Native.Utf8(save)));
    }

    /// <summary>An endless level, one section at a time.</summary>
    public sealed partial class LevelStream : Handle
    {
        internal LevelStream(IntPtr made) : base(made, Native.loco_stream_free) { }

        /// <summary>Begins an endless level, each of whose sections keeps clear of the `behind` before it. 8 is usual.</summary>
        public LevelStream(Generator generator, ulong seed, long behind)
            : this(Native.loco_stream_new(Native.OrNull(generator), seed, checked((uint)behind))) { }

        /// <summary>Goes on from a save. It fails if that is damaged, or if a room that stands has another outline now.</summary>
        public static LevelStream Load(Generator generator, string save) =>
            new LevelStream(Native.loco_stream_load(Native.OrNull(generator), Native.Utf8(save)));

        /// <summary>The sections that stand and those made ahead, as text with a checksum.</summary>
        public string Save() =>
            Native.Take(Native.loco_stream_save(this));

        /// <summary>Works ahead for about `tries` tries. Gives 1 once `loco_stream_next` would answer at once, and 0 before.</summary>
        public bool Step(ulong tries) =>
            Native.Check(Native.loco_stream_step(this, tries)) > 0;

        /// <summary>Does the work that is left, and gives the next section. The oldest is dropped if more than `behind` precede it.</summary>
        public Section Next() =>
            new Section(Native.loco_stream_next(this));

        /// <summary>How many sections were given and not yet dropped.</summary>
        public int SectionCount => Native.Check(Native.loco_stream_section_count(this));

        /// <summary>The `nth` of those, from 0 for the oldest, to build after loading.</summary>
        public Section SectionAt(long nth) =>
            new Section(Native.loco_stream_section(this, checked((uint)nth)));
    }

    /// <summary>The tiles of a project's rooms.</summary>
    public sealed partial class TileKit : Handle
    {
        internal TileKit(IntPtr made) : base(made, Native.loco_tile_kit_free) { }

        /// <summary>Reads the maps that the project's rooms were imported from. `folder` holds the project file.</summary>
        public static TileKit Open(Project project, string folder) =>
            new TileKit(Native.loco_tile_kit_open(Native.OrNull(project), Native.Utf8(folder)));
    }

    /// <summary>A player in a level: the room, the keys, the fights, and which doors open.</summary>
    public sealed partial class Walk : Handle
    {
        internal Walk(IntPtr made) : base(made, Native.loco_walk_free) { }

        /// <summary>A player in the level's start room.</summary>
        public Walk(Level level)
            : this(Native.loco_walk_new(Native.OrNull(level))) { }

        /// <summary>The id of the room that the player is in.</summary>
        public int Room => Native.Check(Native.loco_walk_room(this));

        /// <summary>The elevation at which the player came into that room, or NaN if `walk` is null.</summary>
        public double Elevation => Native.loco_walk_elevation(this);

        /// <summary>The `LocoBarrier` at a door, given by its index in the level.</summary>
        public Barrier BarrierAt(long door) =>
            (Barrier)Native.Check(Native.loco_walk_barrier(this, checked((uint)door)));

        /// <summary>Moves the player through a door, and gives the id of the room beyond. It fails at a barrier.</summary>
        public int GoThrough(long door) =>
            Native.Check(Native.loco_walk_go_through(this, checked((uint)door)));

        /// <summary>Puts the player in any room, as for a respawn or fast travel. Gives 1 if the level has that room, and 0 if not.</summary>
        public bool Teleport(long room) =>
            Native.Check(Native.loco_walk_teleport(this, checked((uint)room))) > 0;

        /// <summary>Lists the ids of the rooms that the player has been in.</summary>
        public uint[] Visited() =>
            Native.List<uint>(list => Native.loco_walk_visited(this, list, Native.Count(list)));

        /// <summary>Picks up a key. Gives 1 if it lay in the player's room, and 0 if not.</summary>
        public bool TakeKey(string name) =>
            Native.Check(Native.loco_walk_take_key(this, Native.Utf8(name))) > 0;

        /// <summary>Lets `seconds` pass in the player's room, and gives 0. Then call `loco_walk_next` until it gives 0.</summary>
        public void Advance(double seconds) =>
            Native.Check(Native.loco_walk_advance(this, seconds));

        /// <summary>Gives 1 and puts the next enemy that is due in the player's room in `*spawn`, or gives 0.</summary>
        public bool Next(out RoomSpawn spawn)
        {
            spawn = default(RoomSpawn);
            return Native.Check(Native.loco_walk_next(this, ref spawn)) > 0;
        }

        /// <summary>Reports the death of the enemy that had this `room` and `id`. Gives 1 if it was alive, and 0 if not.</summary>
        public bool Killed(long room, long id) =>
            Native.Check(Native.loco_walk_killed(this, checked((uint)room), checked((uint)id))) > 0;

        /// <summary>Reports something that the player has done. Gives 1 if the encounter of the player's room waited for it, and 0 if not.</summary>
        public bool Report(string name) =>
            Native.Check(Native.loco_walk_report(this, Native.Utf8(name))) > 0;

        /// <summary>Says how many play the encounter of the player's room. Call it on entering: it gives 1 if the encounter had not begun, and 0, changing nothing, if it had or there is none.</summary>
        public bool SetPlayers(long players) =>
            Native.Check(Native.loco_walk_set_players(this, checked((uint)players))) > 0;

        /// <summary>Reports how hard pressed the players are to the encounter of their room, and gives 0.</summary>
        public void SetStress(double stress) =>
            Native.Check(Native.loco_walk_set_stress(this, stress));

        /// <summary>How much of the objective of the player's room is met, from 0 to 1. It is 1 when it is met, or there is none.</summary>
        public double Progress => Native.loco_walk_progress(this);

        /// <summary>Gives 1 if the player is in the goal and has met its objective, and 0 if not.</summary>
        public bool IsFinished => Native.Check(Native.loco_walk_is_finished(this)) > 0;

        /// <summary>Its level, the player's room, the keys and the fights, as text with a checksum. The game saves where its enemies have moved to, and their health.</summary>
        public string Save() =>
            Native.Take(Native.loco_walk_save(this));

        /// <summary>Goes on from a save. It needs no project.</summary>
        public static Walk Load(string save) =>
            new Walk(Native.loco_walk_load(Native.Utf8(save)));

        /// <summary>A copy of its level, to build after loading. Free it as any other.</summary>
        public Level CopyLevel() =>
            new Level(Native.loco_walk_level(this));

        /// <summary>Gives 1 and puts the `nth` living enemy of the player's room in `*spawn`, from 0, or gives 0 if there are fewer. After loading, create these again.</summary>
        public bool Living(long nth, out RoomSpawn spawn)
        {
            spawn = default(RoomSpawn);
            return Native.Check(Native.loco_walk_living(this, checked((uint)nth), ref spawn)) > 0;
        }
    }

    /// <summary>A complete level, in world space. It owns all that it points to. Pass on the pointer, never a copy of the struct.</summary>
    public sealed partial class Level : Handle
    {
        /// <summary>What it holds. Read it before disposing of this.</summary>
        public readonly LevelData Data;

        internal Level(IntPtr made) : base(made, Native.loco_level_free) { Data = Marshal.PtrToStructure<LevelData>(made); }

        /// <summary>The level as JSON, as `locogen generate` prints it.</summary>
        public string ToJson() =>
            Native.Take(Native.loco_level_json(this));

        /// <summary>The level as one list of things to place, in the JSON of `locogen export level --preset`. `preset` is a name such as "unity-3d". A 3D one uses `metres_per_unit`, and a 2D one `pixels_per_unit`.</summary>
        public string ToSceneJson(string preset, double metresPerUnit, double pixelsPerUnit) =>
            Native.Take(Native.loco_level_scene(this, Native.Utf8(preset), metresPerUnit, pixelsPerUnit));

        /// <summary>Reads a level from its JSON, as from a save or from `locogen generate`.</summary>
        public static Level FromJson(string json) =>
            new Level(Native.loco_level_parse(Native.Utf8(json)));
    }

    /// <summary>A part of an endless level. After the first, its start room is the goal room of the section before. Pass on the pointer, never a copy of the struct.</summary>
    public sealed partial class Section : Handle
    {
        /// <summary>What it holds. Read it before disposing of this.</summary>
        public readonly SectionData Data;

        internal Section(IntPtr made) : base(made, Native.loco_section_free) { Data = Marshal.PtrToStructure<SectionData>(made); }

        /// <summary>A copy of its level, with the start room at the origin. Free it as any other.</summary>
        public Level CopyLevel() =>
            new Level(Native.loco_section_level(this));

        /// <summary>What `loco_level_scene` gives, less the goal room and its markers. The next section has those.</summary>
        public string ToSceneJson(string preset, double metresPerUnit, double pixelsPerUnit) =>
            Native.Take(Native.loco_section_scene(this, Native.Utf8(preset), metresPerUnit, pixelsPerUnit));
    }

    /// <summary>A level as one map. All that it points to lives until it is freed.</summary>
    public sealed partial class TileMap : Handle
    {
        /// <summary>What it holds. Read it before disposing of this.</summary>
        public readonly TileMapData Data;

        internal TileMap(IntPtr made) : base(made, Native.loco_tile_map_free) { Data = Marshal.PtrToStructure<TileMapData>(made); }

        /// <summary>Composes a level's map. It fails, and names the file, if the kit lacked one that a room of the level needs.</summary>
        public TileMap(TileKit kit, Level level)
            : this(Native.loco_tile_map_new(Native.OrNull(kit), Native.OrNull(level))) { }

        /// <summary>The `LocoGround` of a cell.</summary>
        public Ground GroundAt(int column, int row) =>
            (Ground)Native.Check(Native.loco_tile_map_ground(this, column, row));
    }
}
