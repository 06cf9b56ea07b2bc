// Stand-ins for the few classes of Unity that the loader and the manual use. They record what is asked of them.
using System.Collections.Generic;
using System.Web.Script.Serialization;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
    }

    public struct Quaternion
    {
        public Vector3 eulerAngles;
        public static Quaternion Euler(float x, float y, float z) => new Quaternion { eulerAngles = new Vector3(x, y, z) };
        public static Quaternion AngleAxis(float angle, Vector3 axis) => Euler(angle * axis.x, angle * axis.y, angle * axis.z);
    }

    public class Object
    {
        public static readonly List<GameObject> Instances = new List<GameObject>();
        public string name;

        public static GameObject Instantiate(Object prefab, Vector3 position = default(Vector3), Quaternion rotation = default(Quaternion))
        {
            Instances.Add(new GameObject { name = prefab.name, transform = { position = position, localRotation = rotation } });
            return Instances[Instances.Count - 1];
        }
    }

    public class Transform
    {
        public Vector3 position, localScale;
        public Quaternion localRotation;
        public object localToWorldMatrix;
        public Vector3 localPosition { set { position = value; } }
        public void SetParent(Transform parent, bool worldPositionStays) { }
    }

    public class GameObject : Object { public Transform transform = new Transform(); }

    public class MonoBehaviour : GameObject
    {
        public MonoBehaviour sibling;
        public T GetComponent<T>() where T : MonoBehaviour => (T)sibling;
    }

    public class RequireComponent : System.Attribute { public RequireComponent(System.Type type) { } }

    public class Grid : Object { }

    public class TextAsset : Object { public string text; public byte[] bytes; }

    public static class Resources
    {
        public static T Load<T>(string path) where T : Object, new() => new T { name = path };
        public static Object Load(string path) => Load<Object>(path);
    }

    public static class JsonUtility { public static T FromJson<T>(string text) => new JavaScriptSerializer().Deserialize<T>(text); }

    public static class Debug
    {
        public static void LogError(string message, Object context) { throw new System.Exception(message); }
        public static void LogWarning(string message, Object context) => LogError(message, context);
    }

    public enum Color { green, white }

    public static class Gizmos
    {
        public static object matrix;
        public static Color color;
        public static void DrawLine(Vector3 from, Vector3 to) { }
    }
}
