using Loco;
using UnityEngine;

/// <summary>Generates a level when the scene starts. The loader places its prefabs, and draws its outlines as gizmos.</summary>
[RequireComponent(typeof(LocoLoader))]
public class RuntimeLevel : MonoBehaviour
{
    /// <summary>The project, as JSON.</summary>
    public TextAsset projectFile;
    public string recipe = "sector";
    public ulong seed = 7;

    void Start()
    {
        using (var project = new Project(projectFile.bytes, Syntax.Json))
        using (var generator = new Generator(project, recipe))
        using (Level level = generator.Generate(seed))
            GetComponent<LocoLoader>().Build(level.ToSceneJson("unity-3d", project.MetresPerUnit, 1));
    }
}
