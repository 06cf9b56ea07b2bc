using System;
using System.Linq;
using UnityEngine;

namespace Loco
{
    /// <summary>Builds a level from JSON with the preset unity-3d or unity-2d: an export, or what ToSceneJson gives.</summary>
    public class LocoLoader : MonoBehaviour
    {
        /// <summary>Built at the start, if it is set.</summary>
        public TextAsset levelFile;

        /// <summary>Raised for each object, so that the game can lock doors and fill markers.</summary>
        public event Action<Placement, GameObject> Placed;

        public Scene Level { get; private set; }

        void Start()
        {
            if (levelFile != null) Build(levelFile.text);
        }

        /// <summary>Adds a child to this object for each placement.</summary>
        public void Build(string json)
        {
            Level = JsonUtility.FromJson<Scene>(json);
            if (Level.preset != "unity-3d" && Level.preset != "unity-2d")
            {
                Debug.LogError($"Export the level {Level.level} with --preset unity-3d or unity-2d.", this);
                return;
            }
            Vector3 up = Level.preset == "unity-3d" ? Vector3.up : Vector3.forward;
            var prefabs = Level.assets.ToDictionary(asset => asset, LoadPrefab);
            foreach (Placement placement in Level.placements)
            {
                prefabs.TryGetValue(placement.asset, out GameObject prefab);
                GameObject placed = prefab != null ? Instantiate(prefab) : new GameObject();
                placed.name = placement.name;
                placed.transform.SetParent(transform, false);
                placed.transform.localPosition = ToVector(placement.position);
                placed.transform.localRotation = Quaternion.AngleAxis(placement.rotation, up);
                placed.transform.localScale = new Vector3(placement.mirrored ? -1 : 1, 1, 1);
                Placed?.Invoke(placement, placed);
            }
        }

        /// <summary>Outlines show in the Scene view, with or without prefabs.</summary>
        void OnDrawGizmos()
        {
            if (Level == null) return;
            Gizmos.matrix = transform.localToWorldMatrix;
            foreach (Placement placement in Level.placements)
            {
                Gizmos.color = placement.kind == "door" ? Color.green : Color.white;
                ScenePoint[] outline = placement.outline;
                for (int corner = 0; corner < outline.Length; corner++)
                {
                    Gizmos.DrawLine(ToVector(outline[corner]), ToVector(outline[(corner + 1) % outline.Length]));
                }
            }
        }

        GameObject LoadPrefab(string asset)
        {
            GameObject prefab = Resources.Load<GameObject>(asset);
            if (prefab == null) Debug.LogWarning($"There is no prefab Resources/{asset}.", this);
            return prefab;
        }

        static Vector3 ToVector(ScenePoint point) => new Vector3(point.x, point.y, point.z);
    }
}
