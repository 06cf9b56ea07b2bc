// The structs of loco.h, field for field. That header says what each field means.

using System;
using System.Runtime.InteropServices;

namespace Loco
{
    /// <summary>A string that the library owns.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Text
    {
        readonly IntPtr bytes;

        public override string ToString() => Marshal.PtrToStringUTF8(bytes);
        public static implicit operator string(Text text) => text.ToString();
    }

    /// <summary>An array that the library owns: a pointer and a count.</summary>
    [StructLayout(LayoutKind.Sequential)]
    struct Slice
    {
        readonly IntPtr first;
        readonly UIntPtr count;

        public T[] Copy<T>() where T : struct
        {
            var items = new T[(int)count];
            for (int i = 0; i < items.Length; i++) items[i] = Marshal.PtrToStructure<T>(first + i * Marshal.SizeOf<T>());
            return items;
        }
    }

    /// <summary>C's bool, which is one byte.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Flag
    {
        readonly byte value;

        public static implicit operator bool(Flag flag) => flag.value != 0;
    }

    public enum PropertyKind { String, Number, Bool }

    public enum Role { Node, Run, Special, Branch }

    public enum DoorKind { Link, Branch, Special, Join }

    public enum Opening { Wall, Floor, Ceiling }

    public enum Objective { Clear, Survive, Report, Optional }

    public enum Side { Left, Right }

    [StructLayout(LayoutKind.Sequential)]
    public struct Point
    {
        public double X, Y;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Property
    {
        public Text Name;
        public PropertyKind Kind;
        public Text Text;
        public double Number;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Marker
    {
        public Text Name, Tag;
        public Point Position;
        public double Rotation;
        Slice properties;
        public double Elevation;

        public Property[] Properties() => properties.Copy<Property>();
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Room
    {
        public Text Template, Type, Node, Asset;
        public Point Position;
        public double Rotation;
        public Role Role;
        public int Link;
        public uint Depth;
        public Flag Mirrored, Aggressive, MainPath;
        Slice outline, markers, properties;
        public double Elevation, Bottom, Height;

        public Point[] Outline() => outline.Copy<Point>();
        public Marker[] Markers() => markers.Copy<Marker>();
        public Property[] Properties() => properties.Copy<Property>();
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct DoorSide
    {
        public uint Room, Door;
        public Text Name;
        Slice properties;

        public Property[] Properties() => properties.Copy<Property>();
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Door
    {
        public DoorSide First, Second;
        public Point From, To, Position;
        public double Rotation;
        public Text Socket, Asset, Lock;
        public int Link;
        public Flag OneWay;
        public double Elevation;
        public Opening Opening;
        public DoorKind Kind;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Wall
    {
        public DoorSide Side;
        public Point From, To, Position;
        public double Rotation;
        public Text Socket, Asset;
        public Flag Blocked;
        public double Elevation;
        public Opening Opening;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Key
    {
        public Text Name;
        public Point Position;
        public uint Room;
        public double Elevation;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Branch
    {
        public uint Rule, From;
        public int To;
        Slice rooms;

        public uint[] Rooms() => rooms.Copy<uint>();
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Prop
    {
        public Text Name, Asset;
        public Point Position;
        public double Elevation, Rotation;
        public uint Room, Marker;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Encounter
    {
        public Text Name, Report;
        public double Seconds, Strength, Threat;
        public uint Room;
        public Objective Objective;
        public Flag Seal;
        Slice properties;

        public Property[] Properties() => properties.Copy<Property>();
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct LevelData
    {
        public Text Level, Fingerprint;
        public ulong Seed;
        public uint Start, Goal;
        Slice rooms, doors, walls, keys, encounters, intensity, assets, branches, props;

        public Room[] Rooms() => rooms.Copy<Room>();
        public Door[] Doors() => doors.Copy<Door>();
        public Wall[] Walls() => walls.Copy<Wall>();
        public Key[] Keys() => keys.Copy<Key>();
        public Encounter[] Encounters() => encounters.Copy<Encounter>();
        public double[] Intensity() => intensity.Copy<double>();
        public Text[] Assets() => assets.Copy<Text>();
        public Branch[] Branches() => branches.Copy<Branch>();
        public Prop[] Props() => props.Copy<Prop>();
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct RoomSpawn
    {
        public Text Enemy;
        public double Strength;
        public uint Room, Id, Wave, Boss;
        public Marker Marker;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct LaneSpawn
    {
        public Text Enemy, Asset, LaneName;
        public double Health, Shield, Speed, Strength;
        public uint Id, Kind, Wave, Arrival, Lane, Boss;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Cell
    {
        public Side Side;
        public int X, Y;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Spawn
    {
        public Text Enemy, Asset;
        public double Health, Shield, Speed;
        public uint Id, Kind, Wave;
        public Cell Cell;
    }
}
