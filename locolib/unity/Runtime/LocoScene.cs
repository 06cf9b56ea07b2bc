// The shape of a level that was exported as JSON with a preset. It needs no engine.
// Fields have the file's names, and enums are strings, because JsonUtility reads nothing else.
using System;

namespace Loco
{
    [Serializable]
    public class Scene
    {
        public int format;
        public string preset = "";
        public int generator;
        public string level = "";
        public string seed = "";
        public bool reworked;
        public string fingerprint = "";
        public int start;
        public int goal;
        public string[] assets = { };
        /// <summary>Rooms, then doors, walls, markers, keys and props. A room's id is its index.</summary>
        public Placement[] placements = { };
        public SceneBranch[] branches = { };
        public SceneEncounter[] encounters = { };
        public Intensity[] intensity = { };
    }

    [Serializable]
    public class Placement
    {
        public string name = "";
        /// <summary>room, door, wall, marker, key or prop.</summary>
        public string kind = "";
        public string label = "";
        public string asset = "";
        public int room;
        public ScenePoint position;
        /// <summary>Degrees about y in 3D, and about z in 2D.</summary>
        public float rotation;
        public bool mirrored;
        /// <summary>How high it is. In 3D, the position has that too.</summary>
        public float elevation;
        /// <summary>The start is on floor 0. A stair or a hatch is also seen on floors_above more.</summary>
        public int floor;
        public int floors_above;
        public float bottom;
        public float height;
        /// <summary>floor or ceiling, for a door or a wall that is a hatch.</summary>
        public string hatch = "";
        public ScenePoint[] outline = { };
        public string type = "";
        public string group = "";
        public string role = "";
        public string node = "";
        /// <summary>Where role or door_kind is branch: its index in the scene, and its rule's in the recipe.</summary>
        public int branch;
        public int branch_rule;
        public int depth;
        public bool main_path;
        public int door;
        /// <summary>link, branch, special or join.</summary>
        public string door_kind = "";
        public int to_room;
        public int to_door;
        public string to_label = "";
        public string socket = "";
        public string @lock = "";
        public bool one_way;
        public bool blocked;
        /// <summary>The index of a prop's marker among those of its room.</summary>
        public int marker;
        public string tag = "";
        public SceneProperty[] properties = { };
    }

    [Serializable]
    public class SceneBranch
    {
        public int rule;
        public int from;
        public int[] rooms = { };
        /// <summary>The room that it rejoins, or -1.</summary>
        public int to;
    }

    [Serializable]
    public struct ScenePoint
    {
        public float x, y, z;
    }

    [Serializable]
    public class SceneProperty
    {
        public string name = "";
        /// <summary>string, number or bool.</summary>
        public string kind = "";
        public string text = "";
        public double number;
    }

    [Serializable]
    public class SceneEncounter
    {
        public int room;
        public string name = "";
        /// <summary>clear, survive, report or optional.</summary>
        public string objective = "";
        public float seconds;
        public string report = "";
        /// <summary>The doors that shut until the objective is met: 3 is the placement door_3.</summary>
        public int[] shuts = { };
        public bool seal;
        public int cap;
        public float strength;
        public float threat;
        public SceneWave[] waves = { };
        public SceneProperty[] properties = { };
    }

    [Serializable]
    public class SceneWave
    {
        public float at;
        /// <summary>start or previous_cleared.</summary>
        public string after = "";
        public string marker = "";
        public SceneSpawn[] spawns = { };
        public float spacing;
        public int repeats;
        public float every;
        public string name = "";
        /// <summary>The marker tags that its enemies take in turn, if they are more than the one.</summary>
        public string[] lanes = { };
        public string[] wait_for = { };
        public string @event = "";
        public float budget;
        public ScenePoolEnemy[] pool = { };
        public float chance = 1;
        public bool endless;
        public float quicken, min_every, growth;
        public float strength = 1;
        public float strength_growth;
        public bool boss;
        public int cap;
        public SceneProperty[] properties = { };
    }

    [Serializable]
    public class SceneSpawn
    {
        public string enemy = "";
        public int count;
        public int up_to;
    }

    [Serializable]
    public class ScenePoolEnemy
    {
        public string enemy = "";
        public float weight, threat, unlock;
    }

    [Serializable]
    public class Intensity
    {
        public int room;
        public float value;
    }
}
