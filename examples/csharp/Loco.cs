// locolib for C#. In Unity, put this file in Assets and the shared library in Assets/Plugins. It needs no unsafe code.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Loco
{
    /// <summary>A call failed. The message names the place and the cause.</summary>
    public sealed class LocoException : Exception
    {
        internal LocoException(string message) : base(message) { }
    }

    public enum Syntax { Ron, Json }

    public enum Barrier { None, Elsewhere, Objective, OneWay, Locked }

    public enum Item { Level, Asset, System }

    public enum Status { Waiting, Ready, Failed }

    /// <summary>Something that the library owns. Dispose of it to free it.</summary>
    public abstract class Handle : SafeHandle
    {
        readonly Action<IntPtr> free;

        internal Handle(IntPtr made, Action<IntPtr> free) : base(IntPtr.Zero, true)
        {
            this.free = free;
            SetHandle(Native.Check(made));
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }

    public sealed class Project : Handle
    {
        /// <summary>Reads a project's bytes, such as those of a TextAsset.</summary>
        public Project(byte[] bytes, Syntax syntax) : base(Parse(bytes, syntax), Native.loco_project_free) { }

        static IntPtr Parse(byte[] bytes, Syntax syntax)
        {
            if (Native.loco_abi() != Native.Abi) throw new LocoException("the library is not the one that Loco.cs describes");
            return Native.loco_project_parse(bytes, (UIntPtr)bytes.Length, syntax);
        }

        /// <summary>Every error and warning, one to a line.</summary>
        public string Check() => Native.Take(Native.loco_project_check(this));
    }

    public sealed class Generator : Handle
    {
        public Generator(Project project, string level)
            : base(Native.loco_generator_new(project, Native.Utf8(level)), Native.loco_generator_free) { }

        /// <summary>The level of a seed. Its number, from 1, sets the strength of its enemies.</summary>
        public Level Generate(ulong seed, uint number = 1) => new Level(Native.loco_generate(this, seed, number));
    }

    /// <summary>A level being generated, for a coroutine.</summary>
    public sealed class Generation : Handle
    {
        public Generation(Generator generator, ulong seed, uint number = 1)
            : base(Native.loco_generation_new(generator, seed, number), Native.loco_generation_free) { }

        public double Progress => Native.loco_generation_progress(this);

        /// <summary>Works a little. Gives null until the level is complete.</summary>
        public Level Step(ulong tries)
        {
            IntPtr level;
            return Native.Yes(Native.loco_generation_step(this, tries, out level)) ? new Level(level) : null;
        }
    }

    public sealed class Level : Handle
    {
        /// <summary>Its rooms, doors and the rest. Read them before disposing of the level.</summary>
        public readonly LevelData Data;

        internal Level(IntPtr made) : base(made, Native.loco_level_free)
        {
            Data = Marshal.PtrToStructure<LevelData>(made);
        }

        public static Level FromJson(string json) => new Level(Native.loco_level_parse(Native.Utf8(json)));

        public string ToJson() => Native.Take(Native.loco_level_json(this));
    }

    /// <summary>A player in a level, and its encounters.</summary>
    public sealed class Walk : Handle
    {
        public Walk(Level level) : base(Native.loco_walk_new(level), Native.loco_walk_free) { }

        public int Room => Native.Check(Native.loco_walk_room(this));
        public double Elevation => Native.loco_walk_elevation(this);
        public double Progress => Native.loco_walk_progress(this);
        public bool IsFinished => Native.Yes(Native.loco_walk_is_finished(this));

        public Barrier BarrierAt(int door) => (Barrier)Native.Check(Native.loco_walk_barrier(this, (uint)door));
        public int GoThrough(int door) => Native.Check(Native.loco_walk_go_through(this, (uint)door));
        public bool TakeKey(string name) => Native.Yes(Native.loco_walk_take_key(this, Native.Utf8(name)));
        public void Advance(double seconds) => Native.Check(Native.loco_walk_advance(this, seconds));
        public bool Next(out RoomSpawn spawn) => Native.Yes(Native.loco_walk_next(this, out spawn));
        public bool Killed(uint room, uint id) => Native.Yes(Native.loco_walk_killed(this, room, id));
        public bool Report(string name) => Native.Yes(Native.loco_walk_report(this, Native.Utf8(name)));
        public bool SetPlayers(uint players) => Native.Yes(Native.loco_walk_set_players(this, players));
        public void SetStress(double stress) => Native.Check(Native.loco_walk_set_stress(this, stress));
    }

    /// <summary>Holds the start until the level, its assets and the game's systems are ready.</summary>
    public sealed class Checklist : Handle
    {
        public Checklist(double timeout = 0) : base(Native.loco_checklist_new(timeout), Native.loco_checklist_free) { }

        public double Progress => Native.loco_checklist_progress(this);

        public Status Add(Item kind, string name = "") => Then(Native.loco_checklist_add(this, kind, Native.Utf8(name)));
        public Status LevelReady(Level level) => Then(Native.loco_checklist_level_ready(this, level));
        public Status Ready(Item kind, string name) => Then(Native.loco_checklist_ready(this, kind, Native.Utf8(name)));
        public Status Advance(double seconds) => Then(Native.loco_checklist_advance(this, seconds));

        public Status Report(Item kind, string name, double progress) =>
            Then(Native.loco_checklist_report(this, kind, Native.Utf8(name), progress));

        public Status Fail(Item kind, string name, string reason) =>
            Then(Native.loco_checklist_fail(this, kind, Native.Utf8(name), Native.Utf8(reason)));

        public override string ToString() => Native.Take(Native.loco_checklist_describe(this));

        static Status Then(int result) => (Status)Native.Check(result);
    }

    public sealed class Spawner : Handle
    {
        public Spawner(Project project, string mission, ulong seed)
            : base(Native.loco_spawner_new(project, Native.Utf8(mission), seed), Native.loco_spawner_free) { }

        Spawner(IntPtr made) : base(made, Native.loco_spawner_free) { }

        public static Spawner OfEncounter(Project project, string encounter, ulong seed) =>
            new Spawner(Native.loco_spawner_new_encounter(project, Native.Utf8(encounter), seed));

        public bool IsCleared => Native.Yes(Native.loco_spawner_is_cleared(this));
        public int LaneCount => Native.Check(Native.loco_spawner_lane_count(this));
        public double TimeLimit => Native.loco_spawner_time_limit(this);

        public void Advance(double seconds) => Native.Check(Native.loco_spawner_advance(this, seconds));

        /// <summary>The next enemy that is due. With a null grid it never waits for a cell, and has only a side.</summary>
        public bool Next(SpawnGrid grid, out Spawn spawn) => Native.Yes(grid == null
            ? Native.loco_spawner_next(this, IntPtr.Zero, out spawn)
            : Native.loco_spawner_next(this, grid, out spawn));

        public bool Next(out LaneSpawn spawn) => Native.Yes(Native.loco_spawner_next_in_lane(this, out spawn));
        public bool Killed(uint id) => Native.Yes(Native.loco_spawner_killed(this, id));
        public void SetPlayers(uint players) => Native.Check(Native.loco_spawner_set_players(this, players));
        public void ShutLane(uint lane, bool shut) => Native.Check(Native.loco_spawner_shut_lane(this, lane, shut ? 1 : 0));
        public bool Report(string name) => Native.Yes(Native.loco_spawner_report(this, Native.Utf8(name)));
        public bool SetStress(double stress) => Native.Yes(Native.loco_spawner_set_stress(this, stress));
        public string Save() => Native.Take(Native.loco_spawner_save(this));
        public void Load(string save) => Native.Check(Native.loco_spawner_load(this, Native.Utf8(save)));
    }

    public sealed class SpawnGrid : Handle
    {
        public SpawnGrid(Project project, string mission, ulong seed)
            : base(Native.loco_grid_new(project, Native.Utf8(mission), seed), Native.loco_grid_free) { }

        public bool Step(uint kind, ref Cell cell) => Native.Yes(Native.loco_grid_step(this, kind, ref cell));
        public bool Claim(Cell cell, uint id) => Native.Yes(Native.loco_grid_claim(this, cell, id));
        public bool Release(Cell cell) => Native.Yes(Native.loco_grid_release(this, cell));
        public bool Occupant(Cell cell, out uint id) => Native.Yes(Native.loco_grid_occupant(this, cell, out id));
        public bool CellAt(Point point, out Cell cell) => Native.Yes(Native.loco_grid_cell_at(this, point, out cell));

        public Point Position(Cell cell)
        {
            Point position;
            Native.Check(Native.loco_grid_position(this, cell, out position));
            return position;
        }
    }

    /// <summary>The functions of loco.h.</summary>
    static class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "loco";
#endif
        public const uint Abi = 2;

        public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");
        public static bool Yes(int result) => Check(result) > 0;

        public static int Check(int result)
        {
            if (result < 0) throw new LocoException(Marshal.PtrToStringUTF8(loco_last_error()));
            return result;
        }

        public static IntPtr Check(IntPtr result)
        {
            Check(result == IntPtr.Zero ? -1 : 0);
            return result;
        }

        public static string Take(IntPtr text)
        {
            string copy = Marshal.PtrToStringUTF8(Check(text));
            loco_string_free(text);
            return copy;
        }

        [DllImport(Library)] public static extern uint loco_abi();
        [DllImport(Library)] public static extern IntPtr loco_last_error();
        [DllImport(Library)] public static extern void loco_string_free(IntPtr text);
        [DllImport(Library)] public static extern IntPtr loco_project_parse(byte[] bytes, UIntPtr length, Syntax syntax);
        [DllImport(Library)] public static extern IntPtr loco_project_check(Project project);
        [DllImport(Library)] public static extern void loco_project_free(IntPtr project);
        [DllImport(Library)] public static extern IntPtr loco_generator_new(Project project, byte[] level);
        [DllImport(Library)] public static extern void loco_generator_free(IntPtr generator);
        [DllImport(Library)] public static extern IntPtr loco_generate(Generator generator, ulong seed, uint number);
        [DllImport(Library)] public static extern IntPtr loco_generation_new(Generator generator, ulong seed, uint number);
        [DllImport(Library)] public static extern int loco_generation_step(Generation generation, ulong tries, out IntPtr level);
        [DllImport(Library)] public static extern double loco_generation_progress(Generation generation);
        [DllImport(Library)] public static extern void loco_generation_free(IntPtr generation);
        [DllImport(Library)] public static extern IntPtr loco_level_json(Level level);
        [DllImport(Library)] public static extern IntPtr loco_level_parse(byte[] json);
        [DllImport(Library)] public static extern void loco_level_free(IntPtr level);
        [DllImport(Library)] public static extern IntPtr loco_walk_new(Level level);
        [DllImport(Library)] public static extern int loco_walk_room(Walk walk);
        [DllImport(Library)] public static extern double loco_walk_elevation(Walk walk);
        [DllImport(Library)] public static extern int loco_walk_barrier(Walk walk, uint door);
        [DllImport(Library)] public static extern int loco_walk_go_through(Walk walk, uint door);
        [DllImport(Library)] public static extern int loco_walk_take_key(Walk walk, byte[] name);
        [DllImport(Library)] public static extern int loco_walk_advance(Walk walk, double seconds);
        [DllImport(Library)] public static extern int loco_walk_set_players(Walk walk, uint players);
        [DllImport(Library)] public static extern int loco_walk_set_stress(Walk walk, double stress);
        [DllImport(Library)] public static extern int loco_walk_next(Walk walk, out RoomSpawn spawn);
        [DllImport(Library)] public static extern int loco_walk_killed(Walk walk, uint room, uint id);
        [DllImport(Library)] public static extern int loco_walk_report(Walk walk, byte[] name);
        [DllImport(Library)] public static extern double loco_walk_progress(Walk walk);
        [DllImport(Library)] public static extern int loco_walk_is_finished(Walk walk);
        [DllImport(Library)] public static extern void loco_walk_free(IntPtr walk);
        [DllImport(Library)] public static extern IntPtr loco_checklist_new(double timeout);
        [DllImport(Library)] public static extern int loco_checklist_add(Checklist list, Item kind, byte[] name);
        [DllImport(Library)] public static extern int loco_checklist_level_ready(Checklist list, Level level);
        [DllImport(Library)] public static extern int loco_checklist_report(Checklist list, Item kind, byte[] name, double done);
        [DllImport(Library)] public static extern int loco_checklist_ready(Checklist list, Item kind, byte[] name);
        [DllImport(Library)] public static extern int loco_checklist_fail(Checklist list, Item kind, byte[] name, byte[] reason);
        [DllImport(Library)] public static extern int loco_checklist_advance(Checklist list, double seconds);
        [DllImport(Library)] public static extern double loco_checklist_progress(Checklist list);
        [DllImport(Library)] public static extern IntPtr loco_checklist_describe(Checklist list);
        [DllImport(Library)] public static extern void loco_checklist_free(IntPtr list);
        [DllImport(Library)] public static extern IntPtr loco_spawner_new(Project project, byte[] mission, ulong seed);
        [DllImport(Library)] public static extern int loco_spawner_advance(Spawner spawner, double seconds);
        [DllImport(Library)] public static extern int loco_spawner_next(Spawner spawner, SpawnGrid grid, out Spawn spawn);
        [DllImport(Library)] public static extern int loco_spawner_next(Spawner spawner, IntPtr noGrid, out Spawn spawn);
        [DllImport(Library)] public static extern int loco_spawner_killed(Spawner spawner, uint id);
        [DllImport(Library)] public static extern int loco_spawner_is_cleared(Spawner spawner);
        [DllImport(Library)] public static extern IntPtr loco_spawner_new_encounter(Project project, byte[] name, ulong seed);
        [DllImport(Library)] public static extern int loco_spawner_set_players(Spawner spawner, uint players);
        [DllImport(Library)] public static extern int loco_spawner_lane_count(Spawner spawner);
        [DllImport(Library)] public static extern int loco_spawner_shut_lane(Spawner spawner, uint lane, int shut);
        [DllImport(Library)] public static extern double loco_spawner_time_limit(Spawner spawner);
        [DllImport(Library)] public static extern int loco_spawner_next_in_lane(Spawner spawner, out LaneSpawn spawn);
        [DllImport(Library)] public static extern int loco_spawner_report(Spawner spawner, byte[] name);
        [DllImport(Library)] public static extern int loco_spawner_set_stress(Spawner spawner, double stress);
        [DllImport(Library)] public static extern IntPtr loco_spawner_save(Spawner spawner);
        [DllImport(Library)] public static extern int loco_spawner_load(Spawner spawner, byte[] save);
        [DllImport(Library)] public static extern void loco_spawner_free(IntPtr spawner);
        [DllImport(Library)] public static extern IntPtr loco_grid_new(Project project, byte[] mission, ulong seed);
        [DllImport(Library)] public static extern int loco_grid_step(SpawnGrid grid, uint kind, ref Cell cell);
        [DllImport(Library)] public static extern int loco_grid_claim(SpawnGrid grid, Cell cell, uint id);
        [DllImport(Library)] public static extern int loco_grid_release(SpawnGrid grid, Cell cell);
        [DllImport(Library)] public static extern int loco_grid_occupant(SpawnGrid grid, Cell cell, out uint id);
        [DllImport(Library)] public static extern int loco_grid_position(SpawnGrid grid, Cell cell, out Point position);
        [DllImport(Library)] public static extern int loco_grid_cell_at(SpawnGrid grid, Point point, out Cell cell);
        [DllImport(Library)] public static extern void loco_grid_free(IntPtr grid);
    }
}
