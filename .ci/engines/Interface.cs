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
}
