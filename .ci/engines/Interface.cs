// Calls the parts of the generated C# that the example does not. It runs beside the sample and a save of `station`.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Loco;

static class Interface
{
    static void Main()
    {
        using (Project project = Project.Load("game.ron"))
        {
            Tiles(project);
            Redraws(project);
            Saves(project);
            Lanes(project);
            Queries(project);
            Streams(project);
        }
        Console.WriteLine("the C# interface holds");
    }

    static void Check(bool holds, string what)
    {
        if (!holds) throw new Exception($"not so: {what}");
    }

    static void Refused(Action call, string cause)
    {
        try { call(); }
        catch (LocoException error) when (error.Message.Contains(cause)) { return; }
        throw new Exception($"no error said: {cause}");
    }

    static void Tiles(Project project)
    {
        const string Map = "sample_tiles/crypt.tmx";
        Level level = new Generator(project, "crypt").Generate(5);
        var damaged = new Dictionary<string, byte[]> { { Map, new byte[] { 60 } } };
        Refused(() => new TileMap(TileKit.Read(project, damaged), level), Map);
        Refused(() => new TileMap(null, level), "`kit` is NULL");
        var files = new Dictionary<string, byte[]> { { Map, File.ReadAllBytes(Map) } };
        foreach (TileKit kit in new[] { TileKit.Open(project, "."), TileKit.Read(project, files) })
        using (var map = new TileMap(kit, level))
        {
            foreach (Chunk chunk in map.Data.Ground())
            {
                IEnumerable<uint> cells = Enumerable.Range(0, Constants.Chunk * Constants.Chunk)
                    .Select(at => (uint)map.GroundAt(chunk.Column + at % Constants.Chunk, chunk.Row + at / Constants.Chunk));
                Check(cells.SequenceEqual(chunk.Cells()), "a chunk has the cells of the ground");
            }
            Check(map.Data.Layers()[0].Chunks()[0].Cells().Any(tile => (tile & Constants.TileId) > 0), "a layer has tiles");
            Check(map.Data.Tilesets()[0].Image.ToString().EndsWith("crypt.png"), "the tileset has its image");
            MapObject[] objects = map.Data.Objects();
            Check(objects.First(it => it.Kind == "lever").Properties()[0].Number == objects.First(it => it.Kind == "chest").Id,
                "the lever refers to the chest");
        }
    }

    static void Redraws(Project project)
    {
        var generator = new Generator(project, "sector");
        using (Level old = generator.Generate(7), redrawn = generator.Redraw(old, new uint[] { 2 }, 9), swapped = generator.Swap(old, 2, 9))
        {
            Room room = old.Data.Rooms()[2];
            Check(redrawn.Data.Rooms()[2].Position.Equals(room.Position), "a kept room stays");
            Check(redrawn.Data.Fingerprint != old.Data.Fingerprint.ToString(), "the rest is new");
            Check(swapped.Data.Rooms()[2].Template != room.Template.ToString(), "a swap gives another template");
        }
    }

    static void Saves(Project project)
    {
        Playthrough run = Playthrough.Load(project, File.ReadAllText("slot.json"));
        Walk walk = run.BeginLevel();
        int room = walk.GoThrough(Array.FindIndex(walk.CopyLevel().Data.Doors(), door => door.First.Room == walk.Room));
        Check(Walk.Load(walk.Save()).Room == room, "a walk is saved");
        run.SetScore(1234);
        run.SetData("{\"name\":\"Åsa\"}");
        Refused(() => run.Save(null), "pass the walk");
        run = Playthrough.Load(project, run.Save(walk));
        Check(run.BeginLevel().Room == room && run.Score == 1234 && run.GetData().Contains("Åsa"), "a playthrough is saved");
        run.FinishLevel();
        Check(run.Levels == 1 && !run.IsFinished, "one level is finished");
        File.WriteAllText("slot.json", run.Save(null));
    }

    static void Lanes(Project project)
    {
        var spawner = new Spawner(project, "tower_defence", 7);
        LaneSpawn spawn;
        for (int lane = 0; lane < spawner.LaneCount; lane++) spawner.ShutLane(lane, true);
        spawner.Advance(60);
        Check(!spawner.Next(out spawn), "shut lanes bring nobody");
        for (int lane = 0; lane < spawner.LaneCount; lane++) spawner.ShutLane(lane, false);
        Check(spawner.Next(out spawn) && spawn.LaneName == spawner.LaneName(spawn.Lane), "an enemy names its lane");
    }

    static void Queries(Project project)
    {
        Level level = new Generator(project, "hive").Generate(7);
        var index = new LevelIndex(level);
        var mesh = new NavigationMesh(index, 0.3, project.MetresPerUnit, null, null, null);
        uint start = level.Data.Start, goal = level.Data.Goal, room;
        string[] keys = level.Data.Keys().Select(key => key.Name.ToString()).ToArray();
        Location from, to;
        Check(mesh.RandomPoint(start, 1, out from) & mesh.RandomPoint(goal, 2, out to), "the rooms have space");
        Check(index.RoomAt(to, out room) && room == goal, "a point is in its room");
        Check(index.Route(start, goal, null).Length == 0 && index.Route(start, goal, keys).Last().Room == goal, "keys open the way");
        Check(mesh.Path(from, to, keys).Last().At.Equals(to), "a path ends where it should");
        Check(index.Within(start, 1000).Length == level.Data.Rooms().Length, "every room is within reach");
        Check(index.VisibleFrom(from, index.Doors(start)).SequenceEqual(new[] { start }), "shut doors hide all else");
        byte[] pixels = new Minimap(index, new Walk(level).Visited(), -1).Pixels(32, 32);
        Check(pixels.Length == 32 * 32 && pixels.Contains((byte)MapPixel.Floor), "a long list comes whole");
    }

    static void Streams(Project project)
    {
        var generator = new Generator(project, "endless");
        var stream = new LevelStream(generator, 7, 2);
        while (!stream.Step(100)) { }
        LevelData first = stream.Next().CopyLevel().Data;
        stream = LevelStream.Load(generator, stream.Save());
        Section second = stream.Next();
        Check(second.Data.Number == 1 && stream.SectionCount == 2, "a stream goes on from its save");
        Check(second.Data.Origin.Equals(stream.SectionAt(0).CopyLevel().Data.Rooms()[first.Goal].Position), "it begins in the last goal");
    }
}
