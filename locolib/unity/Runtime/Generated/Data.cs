// Generated from locolib/ffi/src: do not edit. The comments are those of loco.h.
// Where they say 1 or 0 a method gives a bool, and where a call fails it throws a LocoException.

using System;
using System.Runtime.InteropServices;

namespace Loco
{
    public static class Constants
    {
        /// <summary>Rises whenever a function or a struct of this interface changes.</summary>
        public const uint Abi = 2;
        /// <summary>How many cells a `LocoChunk` has on a side.</summary>
        public const int Chunk = 16;
        /// <summary>The bits of a tile that are its id. 0 is no tile.</summary>
        public const uint TileId = 268435455;
        /// <summary>Swap the tile's x and y. This comes before the flips.</summary>
        public const uint TileTranspose = 536870912;
        /// <summary>Swap the tile's top and bottom.</summary>
        public const uint TileFlipY = 1073741824;
        /// <summary>Swap the tile's left and right.</summary>
        public const uint TileFlipX = 2147483648;
    }

    /// <summary>Why a room is in a level.</summary>
    public enum Role
    {
        /// <summary>It is a node of the recipe.</summary>
        Node,
        /// <summary>It lies along a link.</summary>
        Run,
        /// <summary>It is an offshoot.</summary>
        Special,
        /// <summary>It lies along a side branch or a shortcut.</summary>
        Branch,
    }

    /// <summary>The kind of a `LocoProperty`.</summary>
    public enum PropertyKind
    {
        /// <summary>Text.</summary>
        String,
        /// <summary>A number.</summary>
        Number,
        /// <summary>True or false.</summary>
        Bool,
    }

    /// <summary>The side of a room that a door is in.</summary>
    public enum Opening
    {
        /// <summary>An edge of the outline.</summary>
        Wall,
        /// <summary>A hatch that leads down.</summary>
        Floor,
        /// <summary>A hatch that leads up.</summary>
        Ceiling,
    }

    /// <summary>Why a door is in a level.</summary>
    public enum DoorKind
    {
        /// <summary>It lies along a link.</summary>
        Link,
        /// <summary>It lies along a side branch or a shortcut.</summary>
        Branch,
        /// <summary>It leads to a special room.</summary>
        Special,
        /// <summary>Two unused doors coincided.</summary>
        Join,
    }

    /// <summary>What the player must do in an encounter.</summary>
    public enum Objective
    {
        /// <summary>Kill every enemy.</summary>
        Clear,
        /// <summary>Stay for a time.</summary>
        Survive,
        /// <summary>Something that the game reports.</summary>
        Report,
        /// <summary>Nothing.</summary>
        Optional,
    }

    /// <summary>How a project's text is written.</summary>
    public enum Syntax
    {
        /// <summary>RON.</summary>
        Ron,
        /// <summary>JSON.</summary>
        Json,
    }

    /// <summary>A side of the train.</summary>
    public enum Side
    {
        /// <summary>Toward +y.</summary>
        Left,
        /// <summary>Toward -y.</summary>
        Right,
    }

    /// <summary>How well a pilot plays.</summary>
    public enum Skill
    {
        /// <summary>A new player.</summary>
        Novice,
        /// <summary>A usual one.</summary>
        Average,
        /// <summary>A very good one.</summary>
        Expert,
    }

    /// <summary>The kind of something on a checklist.</summary>
    public enum Item
    {
        /// <summary>The level. It needs no name.</summary>
        Level,
        /// <summary>An asset.</summary>
        Asset,
        /// <summary>One of the game's own systems.</summary>
        System,
    }

    /// <summary>Where a checklist stands.</summary>
    public enum Status
    {
        /// <summary>Something has yet to report.</summary>
        Waiting,
        /// <summary>Play may start.</summary>
        Ready,
        /// <summary>Something has failed.</summary>
        Failed,
    }

    /// <summary>What keeps the player from going through a door.</summary>
    public enum Barrier
    {
        /// <summary>Nothing.</summary>
        None,
        /// <summary>The door is not in the player's room.</summary>
        Elsewhere,
        /// <summary>The room's objective is not met.</summary>
        Objective,
        /// <summary>It opens only from the other side.</summary>
        OneWay,
        /// <summary>The player lacks its key.</summary>
        Locked,
    }

    /// <summary>A cell of the collision grid.</summary>
    public enum Ground
    {
        /// <summary>No room is here. It cannot be entered.</summary>
        Outside,
        /// <summary>It can be walked on.</summary>
        Floor,
        /// <summary>It is solid.</summary>
        Wall,
    }

    /// <summary>What a pixel of a minimap shows.</summary>
    public enum MapPixel
    {
        /// <summary>Nothing that the player has seen.</summary>
        Empty,
        /// <summary>The inside of a room.</summary>
        Floor,
        /// <summary>Its outline.</summary>
        Wall,
        /// <summary>A door that the player has been on both sides of.</summary>
        Door,
        /// <summary>A door to a room that the player has not been in.</summary>
        Unexplored,
    }

    /// <summary>A point.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Point
    {
        /// <summary>To the right.</summary>
        public double X;
        /// <summary>Up.</summary>
        public double Y;
    }

    /// <summary>One value of the game's own data.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Property
    {
        /// <summary>Its name.</summary>
        public Text Name;
        /// <summary>What kind of value it is.</summary>
        public PropertyKind Kind;
        /// <summary>The value as text.</summary>
        public Text Text;
        /// <summary>The value as a number: 1 for true, 0 for false and for a string.</summary>
        public double Number;
    }

    /// <summary>A named point in a room.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Marker
    {
        /// <summary>Its name in the template.</summary>
        public Text Name;
        /// <summary>What it is for.</summary>
        public Text Tag;
        /// <summary>Where it is.</summary>
        public Point Position;
        /// <summary>Which way it faces.</summary>
        public double Rotation;
        Slice properties;
        /// <summary>The game's own data, by name.</summary>
        public Property[] Properties() => properties.Copy<Property>();
        /// <summary>How high it is.</summary>
        public double Elevation;
        /// <summary>The width and height of the area that it marks, along its own axes. 0 for a point.</summary>
        public Point Size;
        Slice points;
        /// <summary>The corners of the path or the polygon that it marks, in the world.</summary>
        public Point[] Points() => points.Copy<Point>();
    }

    /// <summary>A room of a level. Its id is its index.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Room
    {
        /// <summary>The name of its template.</summary>
        public Text Template;
        /// <summary>The type that it serves as.</summary>
        public Text Type;
        /// <summary>The name of its node, or "".</summary>
        public Text Node;
        /// <summary>What the game loads for it.</summary>
        public Text Asset;
        /// <summary>Where its template's origin lies.</summary>
        public Point Position;
        /// <summary>Degrees counter-clockwise.</summary>
        public double Rotation;
        /// <summary>Why it is there.</summary>
        public Role Role;
        /// <summary>The index of the link whose run it is in, or -1.</summary>
        public int Link;
        /// <summary>The fewest doors between it and the start.</summary>
        public uint Depth;
        /// <summary>Whether its template's x is negated before it is rotated.</summary>
        public Flag Mirrored;
        /// <summary>Whether its type's group is aggressive.</summary>
        public Flag Aggressive;
        /// <summary>Whether it lies on the shortest way from the start to the goal.</summary>
        public Flag MainPath;
        Slice outline;
        /// <summary>Its corners.</summary>
        public Point[] Outline() => outline.Copy<Point>();
        Slice markers;
        /// <summary>Its markers.</summary>
        public Marker[] Markers() => markers.Copy<Marker>();
        Slice properties;
        /// <summary>The game's own data, by name.</summary>
        public Property[] Properties() => properties.Copy<Property>();
        /// <summary>How high its template's origin lies.</summary>
        public double Elevation;
        /// <summary>Where it begins, above its origin.</summary>
        public double Bottom;
        /// <summary>How far up it reaches from there, or 0 if it fills every elevation.</summary>
        public double Height;
    }

    /// <summary>One door of a room's template.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct DoorSide
    {
        /// <summary>The room's id.</summary>
        public uint Room;
        /// <summary>Its index among the template's doors.</summary>
        public uint Door;
        /// <summary>Its name.</summary>
        public Text Name;
        Slice properties;
        /// <summary>The game's own data, by name.</summary>
        public Property[] Properties() => properties.Copy<Property>();
    }

    /// <summary>An opening between two rooms.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Door
    {
        /// <summary>The room that its link leaves.</summary>
        public DoorSide First;
        /// <summary>The room that its link reaches.</summary>
        public DoorSide Second;
        /// <summary>One end.</summary>
        public Point From;
        /// <summary>The other end.</summary>
        public Point To;
        /// <summary>Its middle.</summary>
        public Point Position;
        /// <summary>The direction from the first room into the second.</summary>
        public double Rotation;
        /// <summary>The socket of both doors.</summary>
        public Text Socket;
        /// <summary>What to put here.</summary>
        public Text Asset;
        /// <summary>The name of the key that opens it, or "".</summary>
        public Text Lock;
        /// <summary>The index of its link, or -1 if it is of another kind.</summary>
        public int Link;
        /// <summary>Whether it opens only from the first room into the second.</summary>
        public Flag OneWay;
        /// <summary>How high its sill is.</summary>
        public double Elevation;
        /// <summary>Whether it is in a wall, the floor or the ceiling of the first room.</summary>
        public Opening Opening;
        /// <summary>Why it is there.</summary>
        public DoorKind Kind;
    }

    /// <summary>A fixed door that leads nowhere.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Wall
    {
        /// <summary>Which door it closes.</summary>
        public DoorSide Side;
        /// <summary>One end.</summary>
        public Point From;
        /// <summary>The other end.</summary>
        public Point To;
        /// <summary>Its middle.</summary>
        public Point Position;
        /// <summary>The direction out of the room.</summary>
        public double Rotation;
        /// <summary>The door's socket.</summary>
        public Text Socket;
        /// <summary>What to put here.</summary>
        public Text Asset;
        /// <summary>Whether a special room was drawn for it, and none fitted.</summary>
        public Flag Blocked;
        /// <summary>How high its sill is.</summary>
        public double Elevation;
        /// <summary>Whether it closes a door in a wall, or a hatch.</summary>
        public Opening Opening;
    }

    /// <summary>A key, which opens every door whose lock is its name.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Key
    {
        /// <summary>Its name.</summary>
        public Text Name;
        /// <summary>Where it lies.</summary>
        public Point Position;
        /// <summary>The id of the room that holds it.</summary>
        public uint Room;
        /// <summary>How high it lies.</summary>
        public double Elevation;
    }

    /// <summary>An encounter in one room. A `LocoWalk` plays its waves, and the level's JSON lists them.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Encounter
    {
        /// <summary>Its name in the project.</summary>
        public Text Name;
        /// <summary>For a reported objective, what the game reports.</summary>
        public Text Report;
        /// <summary>For survival, how long.</summary>
        public double Seconds;
        /// <summary>The factor on its enemies' health and damage.</summary>
        public double Strength;
        /// <summary>The sum of its enemies' threat, at a strength of 1.</summary>
        public double Threat;
        /// <summary>The id of its room.</summary>
        public uint Room;
        /// <summary>What opens the way forward.</summary>
        public Objective Objective;
        /// <summary>Whether the door that the player came in by shuts too.</summary>
        public Flag Seal;
        Slice properties;
        /// <summary>The game's own data, by name.</summary>
        public Property[] Properties() => properties.Copy<Property>();
    }

    /// <summary>A side branch or a shortcut.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Branch
    {
        /// <summary>The index of its rule in the recipe.</summary>
        public uint Rule;
        /// <summary>The id of the room that it leaves.</summary>
        public uint From;
        /// <summary>The id of the room that it rejoins, or -1.</summary>
        public int To;
        Slice rooms;
        /// <summary>The ids of its rooms, in order.</summary>
        public uint[] Rooms() => rooms.Copy<uint>();
    }

    /// <summary>Something that the recipe put on a marker.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Prop
    {
        /// <summary>Its name in the recipe.</summary>
        public Text Name;
        /// <summary>What the game loads for it.</summary>
        public Text Asset;
        /// <summary>Where it is.</summary>
        public Point Position;
        /// <summary>How high it is.</summary>
        public double Elevation;
        /// <summary>Which way it faces.</summary>
        public double Rotation;
        /// <summary>The id of its room.</summary>
        public uint Room;
        /// <summary>The index of its marker among that room's.</summary>
        public uint Marker;
    }

    /// <summary>A complete level, in world space. It owns all that it points to. Pass on the pointer, never a copy of the struct.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct LevelData
    {
        /// <summary>The name of its recipe.</summary>
        public Text Level;
        /// <summary>A hash of the layout. Networked peers compare it.</summary>
        public Text Fingerprint;
        /// <summary>The seed that gave it.</summary>
        public ulong Seed;
        /// <summary>The id of the room where the player begins.</summary>
        public uint Start;
        /// <summary>The id of the room where the level ends.</summary>
        public uint Goal;
        Slice rooms;
        /// <summary>Every room.</summary>
        public Room[] Rooms() => rooms.Copy<Room>();
        Slice doors;
        /// <summary>Every opening between two rooms.</summary>
        public Door[] Doors() => doors.Copy<Door>();
        Slice walls;
        /// <summary>Every fixed door that leads nowhere.</summary>
        public Wall[] Walls() => walls.Copy<Wall>();
        Slice keys;
        /// <summary>The keys to its locks.</summary>
        public Key[] Keys() => keys.Copy<Key>();
        Slice encounters;
        /// <summary>The encounters, by the id of their room.</summary>
        public Encounter[] Encounters() => encounters.Copy<Encounter>();
        Slice intensity;
        /// <summary>The intensity of each room of the main path, from the start to the goal.</summary>
        public double[] Intensity() => intensity.Copy<double>();
        Slice assets;
        /// <summary>Everything that the game must load for it, sorted.</summary>
        public Text[] Assets() => assets.Copy<Text>();
        Slice branches;
        /// <summary>Its side branches and shortcuts.</summary>
        public Branch[] Branches() => branches.Copy<Branch>();
        Slice props;
        /// <summary>What stands on its markers, by room.</summary>
        public Prop[] Props() => props.Copy<Prop>();
    }

    /// <summary>A cell of the grid. (0, 0) is nearest the train's centre.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Cell
    {
        /// <summary>A `LocoSide`.</summary>
        public Side Side;
        /// <summary>Along the train, toward its front.</summary>
        public int X;
        /// <summary>Away from the train.</summary>
        public int Y;
    }

    /// <summary>A corner of one of the game's own obstacles. Corners in a row that have one `obstacle` are a polygon, a segment or a point.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct ObstacleCorner
    {
        /// <summary>Any number that tells its obstacle from the one before.</summary>
        public uint Obstacle;
        /// <summary>The id of the obstacle's room.</summary>
        public uint Room;
        /// <summary>Where it is in the level.</summary>
        public Point Position;
    }

    /// <summary>A point and how high it is.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Location
    {
        /// <summary>To the right.</summary>
        public double X;
        /// <summary>Up, in the plan.</summary>
        public double Y;
        /// <summary>How high it is.</summary>
        public double Elevation;
    }

    /// <summary>A point of a path. The way from one to the next is straight.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Waypoint
    {
        /// <summary>Where it is, on the floor.</summary>
        public Location At;
        /// <summary>The id of the room that the path goes on in.</summary>
        public uint Room;
        /// <summary>The index of the doorway that it lies in, or of the hatch that the path has just come through, or -1.</summary>
        public int Door;
        /// <summary>Whether it is reached by climbing.</summary>
        public Flag Climb;
    }

    /// <summary>A room near another.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct NearRoom
    {
        /// <summary>Its id.</summary>
        public uint Room;
        /// <summary>How many doors away it is.</summary>
        public uint Doors;
    }

    /// <summary>A room of a route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct RouteStep
    {
        /// <summary>Its id.</summary>
        public uint Room;
        /// <summary>The index of the door that leads into it, or -1 for the first room.</summary>
        public int Door;
    }

    /// <summary>An upright rectangle of wall. Its room is on the left, looking from `from` to `to`.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct WallSegment
    {
        /// <summary>One end.</summary>
        public Point From;
        /// <summary>The other end.</summary>
        public Point To;
        /// <summary>The elevation where it begins.</summary>
        public double Bottom;
        /// <summary>The elevation where it ends. In a room with no height, infinity.</summary>
        public double Top;
    }

    /// <summary>An enemy that has just appeared in a lane. Its strings last as long as the spawner.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct LaneSpawn
    {
        /// <summary>Its name.</summary>
        public Text Enemy;
        /// <summary>What the game loads for it.</summary>
        public Text Asset;
        /// <summary>The name of its lane.</summary>
        public Text LaneName;
        /// <summary>Its health, times its strength.</summary>
        public double Health;
        /// <summary>Its shield, times its strength.</summary>
        public double Shield;
        /// <summary>Units a second.</summary>
        public double Speed;
        /// <summary>The factor on its health, shield and damage.</summary>
        public double Strength;
        /// <summary>Its number, counted from 0.</summary>
        public uint Id;
        /// <summary>The place of its name among the table's enemies, in alphabetical order.</summary>
        public uint Kind;
        /// <summary>The row of its wave.</summary>
        public uint Wave;
        /// <summary>Which arrival of that wave it is of, from 0.</summary>
        public uint Arrival;
        /// <summary>The number of its lane, from 0.</summary>
        public uint Lane;
        /// <summary>1 if it is a boss, and 0 if not.</summary>
        public uint Boss;
    }

    /// <summary>An enemy that has just appeared beside a train. Its strings last as long as the spawner.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Spawn
    {
        /// <summary>Its name.</summary>
        public Text Enemy;
        /// <summary>What the game loads for it.</summary>
        public Text Asset;
        /// <summary>Its health, at the strength of the mission and of its wave.</summary>
        public double Health;
        /// <summary>Its shield, at that strength.</summary>
        public double Shield;
        /// <summary>Units a second.</summary>
        public double Speed;
        /// <summary>Its number, counted from 0.</summary>
        public uint Id;
        /// <summary>The place of its name among the mission's enemies, in alphabetical order.</summary>
        public uint Kind;
        /// <summary>The row of its wave.</summary>
        public uint Wave;
        /// <summary>The cell that it holds.</summary>
        public Cell Cell;
    }

    /// <summary>A part of an endless level. After the first, its start room is the goal room of the section before. Pass on the pointer, never a copy of the struct.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct SectionData
    {
        /// <summary>Its place in the stream, from 0.</summary>
        public uint Number;
        /// <summary>Where its start room lies in the world.</summary>
        public Point Origin;
        /// <summary>How high its start room lies in the world.</summary>
        public double Elevation;
        Slice passages;
        /// <summary>The fixed doors of its start and goal rooms that the section before or after it joins or walls.</summary>
        public Wall[] Passages() => passages.Copy<Wall>();
    }

    /// <summary>A file from a game's own archive.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct KitFile
    {
        /// <summary>From the project file's folder, with `/` between its parts.</summary>
        public Text Path;
        Slice bytes;
        /// <summary>What it holds.</summary>
        public byte[] Bytes() => bytes.Copy<byte>();
    }

    /// <summary>A square of cells. Columns count rightward and rows downward, from the level's origin.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Chunk
    {
        /// <summary>The column of its top left cell.</summary>
        public int Column;
        /// <summary>The row of that cell.</summary>
        public int Row;
        IntPtr cells;
    }

    /// <summary>A layer of tiles, or of IntGrid values.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct TileLayer
    {
        /// <summary>Its name.</summary>
        public Text Name;
        /// <summary>How far right it is drawn, in pixels.</summary>
        public int OffsetX;
        /// <summary>How far down.</summary>
        public int OffsetY;
        /// <summary>From 0 to 1.</summary>
        public double Opacity;
        /// <summary>Whether it is shown.</summary>
        public Flag Visible;
        Slice chunks;
        /// <summary>The squares that it has anything in.</summary>
        public Chunk[] Chunks() => chunks.Copy<Chunk>();
    }

    /// <summary>A tileset. A tile is from the last one whose `first_id` is at most its id.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Tileset
    {
        /// <summary>Its name.</summary>
        public Text Name;
        /// <summary>The path of its image, or "" for a collection of images.</summary>
        public Text Image;
        /// <summary>The id of its first tile.</summary>
        public uint FirstId;
        /// <summary>The width of a tile, in pixels.</summary>
        public uint TileWidth;
        /// <summary>Its height.</summary>
        public uint TileHeight;
        /// <summary>How many tiles a row of the image has.</summary>
        public uint Columns;
        /// <summary>Pixels around the tiles.</summary>
        public uint Margin;
        /// <summary>Pixels between them.</summary>
        public uint Spacing;
    }

    /// <summary>A Tiled object or an LDtk entity. Its lengths are in pixels, with y down.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct MapObject
    {
        /// <summary>From 1. A property that refers to another object is that object's id.</summary>
        public uint Id;
        /// <summary>The id of its room.</summary>
        public uint Room;
        /// <summary>Its name.</summary>
        public Text Name;
        /// <summary>Its class, or the kind of entity.</summary>
        public Text Kind;
        /// <summary>The name of its layer.</summary>
        public Text Layer;
        /// <summary>Its middle.</summary>
        public Point Centre;
        /// <summary>Its width and height, before it is rotated.</summary>
        public Point Size;
        /// <summary>Degrees clockwise.</summary>
        public double Rotation;
        /// <summary>Its tile, or 0.</summary>
        public uint Tile;
        Slice corners;
        /// <summary>The corners of its shape. A point has one.</summary>
        public Point[] Corners() => corners.Copy<Point>();
        Slice properties;
        /// <summary>Its custom properties or fields.</summary>
        public Property[] Properties() => properties.Copy<Property>();
    }

    /// <summary>A level as one map. All that it points to lives until it is freed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct TileMapData
    {
        /// <summary>The width of a cell, in pixels. 0 if no room has tiles.</summary>
        public int CellWidth;
        /// <summary>Its height.</summary>
        public int CellHeight;
        /// <summary>How many pixels make one unit of the level.</summary>
        public double PixelsPerUnit;
        /// <summary>The leftmost column that has anything.</summary>
        public int Column;
        /// <summary>The top row.</summary>
        public int Row;
        /// <summary>How many columns there are from there.</summary>
        public int Columns;
        /// <summary>How many rows.</summary>
        public int Rows;
        Slice layers;
        /// <summary>The layers of tiles, from the lowest.</summary>
        public TileLayer[] Layers() => layers.Copy<TileLayer>();
        Slice intGrids;
        /// <summary>LDtk's IntGrids.</summary>
        public TileLayer[] IntGrids() => intGrids.Copy<TileLayer>();
        Slice ground;
        /// <summary>The collision grid. Each cell is a `LocoGround`.</summary>
        public Chunk[] Ground() => ground.Copy<Chunk>();
        Slice tilesets;
        /// <summary>The tilesets, by rising `first_id`.</summary>
        public Tileset[] Tilesets() => tilesets.Copy<Tileset>();
        Slice objects;
        /// <summary>The rooms' objects.</summary>
        public MapObject[] Objects() => objects.Copy<MapObject>();
    }

    /// <summary>An enemy that has just appeared in a room. What it points to lasts until the walk gives another.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct RoomSpawn
    {
        /// <summary>Its name.</summary>
        public Text Enemy;
        /// <summary>The factor on its health and damage.</summary>
        public double Strength;
        /// <summary>The id of its room.</summary>
        public uint Room;
        /// <summary>Its number in that room, counted from 0.</summary>
        public uint Id;
        /// <summary>The row of its wave.</summary>
        public uint Wave;
        /// <summary>1 if it is a boss, and 0 if not.</summary>
        public uint Boss;
        /// <summary>Where it appears.</summary>
        public Marker Marker;
    }
}
