// Runs the manual's two C# samples. The generator and the loader must stand the rooms in the same places.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Loco;
using UnityEngine;

class Game : MonoBehaviour
{
    readonly TextAsset projectAsset = new TextAsset { bytes = File.ReadAllBytes("game.json") };
    readonly Transform player = new Transform { position = new Vector3(float.NaN, 0, 0) };
    readonly ulong seed = 7;
    // It compiles only while no class of ours has the name of this one of Unity's.
    public Grid tiles = new Grid();

    void Generate()
    {
        // sample: docs/c-api.md csharp 1
    }

    void Awake()
    {
        // sample: docs/engines/unity.md csharp 1
    }

    static void Main()
    {
        var loader = new LocoLoader { levelFile = new TextAsset { text = File.ReadAllText("unity.json") } };
        var game = new Game { sibling = loader };
        game.Generate();
        Transform[] generated = Instances.Select(room => room.transform).ToArray();
        Instances.Clear();
        game.Awake();
        Start(loader);

        var loaded = Instances.Where(placed => placed.name.StartsWith("room_")).Select(room => room.transform);
        Console.WriteLine($"{generated.Zip(loaded, IsSame).Count(same => same)} rooms");
        if (float.IsNaN(game.player.position.x)) throw new Exception("the player was not moved to the start");

        Transform[] exported = Instances.Select(placed => placed.transform).ToArray();
        Instances.Clear();
        Start(new RuntimeLevel { projectFile = game.projectAsset, sibling = new LocoLoader() });
        if (Instances.Select(placed => placed.transform).Zip(exported, IsSame).Count(same => same) != exported.Length)
            throw new Exception("the package's sample does not place what the export does");

        using (var project = new Project(game.projectAsset.bytes, Syntax.Json))
        using (var spawner = new Spawner(project, "first_run", 7))
        {
            Spawn spawn;
            spawner.Advance(60);
            if (!spawner.Next(null, out spawn)) throw new Exception("a spawner with no grid gave no enemy");
        }
    }

    static void Start(MonoBehaviour script) =>
        script.GetType().GetMethod("Start", BindingFlags.NonPublic | BindingFlags.Instance).Invoke(script, null);

    static bool IsSame(Transform a, Transform b) =>
        Math.Abs(a.position.x - b.position.x) + Math.Abs(a.position.z - b.position.z) < 1e-3
        && Math.Abs(Math.IEEERemainder(a.localRotation.eulerAngles.y - b.localRotation.eulerAngles.y, 360)) < 1e-3;
}
