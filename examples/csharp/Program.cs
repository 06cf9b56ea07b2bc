// The C example in C#, with the calls that a Unity game would make. It prints the same lines.
//
//     mono example.exe PROJECT LEVEL MISSION SEED

using System;
using System.IO;
using System.Linq;
using Loco;

static class Program
{
    const double Frame = 1.0 / 60.0;

    static int Main(string[] args)
    {
        if (args.Length != 4)
        {
            Console.Error.WriteLine("usage: example.exe PROJECT LEVEL MISSION SEED");
            return 2;
        }
        try
        {
            ulong seed = ulong.Parse(args[3]);
            // In Unity these are a TextAsset's bytes.
            using (var project = new Project(File.ReadAllBytes(args[0]), args[0].EndsWith(".json") ? Syntax.Json : Syntax.Ron))
            using (Level level = LoadLevel(project, args[1], seed))
            {
                Place(level.Data);
                WalkLevel(level);
                Console.WriteLine(level.ToJson());
                RunMission(project, args[2], seed);
            }
            return 0;
        }
        catch (LocoException error)
        {
            Console.Error.WriteLine($"error: {error.Message}");
            return 1;
        }
    }

    static Level LoadLevel(Project project, string name, ulong seed)
    {
        using (var generator = new Generator(project, name))
        using (var generation = new Generation(generator, seed))
        using (var checklist = new Checklist(timeout: 30))
        {
            Level level;
            while ((level = generation.Step(1000)) == null)
            {
                // In a coroutine: yield return null;
            }
            checklist.LevelReady(level);
            Text[] assets = level.Data.Assets();
            // In Unity, start Addressables.LoadAssetAsync for each, and report when it completes.
            foreach (Text asset in assets) checklist.Ready(Item.Asset, asset);
            Console.WriteLine($"{assets.Length} assets: {checklist}");
            return level;
        }
    }

    static void Place(LevelData level)
    {
        Console.WriteLine($"fingerprint {level.Fingerprint}");
        foreach (Room room in level.Rooms())
        {
            // In Unity 3D: Instantiate(prefab, new Vector3(x, 0, y), Quaternion.Euler(0, -rotation, 0)).
            string pose = $"{Whole(room.Position)} turned {(int)room.Rotation}{(room.Mirrored ? " mirrored" : "")}";
            Console.WriteLine($"room {room.Asset} at {pose}, {room.Markers().Length} markers");
            foreach (Property property in room.Properties()) Console.WriteLine($"  {property.Name} = {property.Text}");
        }
        foreach (Door door in level.Doors()) Console.WriteLine($"door {door.First.Room} to {door.Second.Room}");
        foreach (Wall wall in level.Walls()) Console.WriteLine($"wall in {wall.Side.Room}{(wall.Blocked ? " blocked" : "")}");
        foreach (Key key in level.Keys()) Console.WriteLine($"key {key.Name} in {key.Room}");
    }

    // The body of the loop is what Update would do.
    static void Fight(Walk walk, Encounter encounter)
    {
        Console.WriteLine($"encounter {encounter.Name}");
        while (walk.Progress < 1)
        {
            walk.Advance(Frame);
            RoomSpawn spawn;
            while (walk.Next(out spawn))
            {
                Console.WriteLine($"  {spawn.Enemy} at {Whole(spawn.Marker.Position)}");
                walk.Killed(spawn.Room, spawn.Id);
            }
            walk.Report(encounter.Report);
        }
    }

    static void WalkLevel(Level level)
    {
        Room[] rooms = level.Data.Rooms();
        Door[] doors = level.Data.Doors();
        ILookup<uint, Encounter> encounters = level.Data.Encounters().ToLookup(encounter => encounter.Room);
        using (var walk = new Walk(level))
        {
            while (true)
            {
                int here = walk.Room;
                foreach (Encounter encounter in encounters[(uint)here]) Fight(walk, encounter);
                int[] onward = Enumerable.Range(0, doors.Length).Where(i =>
                {
                    Room beyond = rooms[doors[i].First.Room == here ? doors[i].Second.Room : doors[i].First.Room];
                    return beyond.MainPath && beyond.Depth > rooms[here].Depth && walk.BarrierAt(i) == Barrier.None;
                }).ToArray();
                if (onward.Length == 0) break;
                walk.GoThrough(onward[0]);
            }
            Console.WriteLine(walk.IsFinished ? "reached the goal" : "met a lock");
        }
    }

    static void RunMission(Project project, string name, ulong seed)
    {
        using (var spawner = new Spawner(project, name, seed))
        using (var grid = new SpawnGrid(project, name, seed))
        {
            while (!spawner.IsCleared)
            {
                spawner.Advance(Frame);
                Spawn spawn;
                while (spawner.Next(grid, out spawn))
                {
                    for (int step = 0; step < 3; step++) grid.Step(spawn.Kind, ref spawn.Cell);
                    Console.WriteLine($"{spawn.Enemy} {spawn.Id} dies at {Whole(grid.Position(spawn.Cell))}");
                    grid.Release(spawn.Cell);
                    spawner.Killed(spawn.Id);
                }
            }
        }
    }

    static string Whole(Point point) => $"{(int)point.X} {(int)point.Y}";
}
