// What the generated code builds on, and the few members that do not follow from loco.h alone.
// The generator writes no wrapper for a function that this file calls.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Loco
{
    /// <summary>A call failed. The message names the place and the cause.</summary>
    public sealed class LocoException : Exception
    {
        internal LocoException(string message) : base(message) { }
    }

    /// <summary>Something that the library owns. Dispose of it to free it.</summary>
    public abstract class Handle : SafeHandle
    {
        readonly Action<IntPtr> free;

        internal Handle(IntPtr made, Action<IntPtr> free) : base(IntPtr.Zero, true)
        {
            if (Native.loco_abi() != Constants.Abi) throw new LocoException("the native library is of another release than this package");
            this.free = free;
            SetHandle(Native.Check(made));
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }

    /// <summary>A string that the library owns.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Text
    {
        readonly IntPtr bytes;

        internal Text(IntPtr bytes) { this.bytes = bytes; }

        public override string ToString() => Marshal.PtrToStringUTF8(bytes);
        public static implicit operator string(Text text) => text.ToString();
    }

    /// <summary>C's bool, which is one byte.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Flag
    {
        readonly byte value;

        public static implicit operator bool(Flag flag) => flag.value != 0;
    }

    /// <summary>A pointer and a count.</summary>
    [StructLayout(LayoutKind.Sequential)]
    struct Slice
    {
        readonly IntPtr first;
        readonly UIntPtr count;

        public Slice(IntPtr first, int count)
        {
            this.first = first;
            this.count = (UIntPtr)count;
        }

        public T[] Copy<T>() where T : struct
        {
            var items = new T[(int)count];
            for (int i = 0; i < items.Length; i++) items[i] = Marshal.PtrToStructure<T>(first + i * Marshal.SizeOf<T>());
            return items;
        }
    }

    /// <summary>Holds arrays still while a call reads them.</summary>
    sealed class Pins
    {
        readonly List<GCHandle> pinned = new List<GCHandle>();

        public static T During<T>(Func<Pins, T> call)
        {
            var pins = new Pins();
            try { return call(pins); }
            finally { pins.pinned.ForEach(pin => pin.Free()); }
        }

        public IntPtr Add(byte[] bytes)
        {
            pinned.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
            return pinned[pinned.Count - 1].AddrOfPinnedObject();
        }

        public Text Add(string text) => new Text(Add(Native.Utf8(text)));
        public Text[] Add(string[] texts) => texts?.Select(text => Add(text)).ToArray();
    }

    static partial class Native
    {
        sealed class NullHandle : SafeHandle
        {
            public NullHandle() : base(IntPtr.Zero, false) { }
            public override bool IsInvalid => true;
            protected override bool ReleaseHandle() => true;
        }

        static readonly SafeHandle Null = new NullHandle();

        public static SafeHandle OrNull(SafeHandle handle) => handle ?? Null;
        public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");
        public static UIntPtr Count(Array items) => (UIntPtr)(items?.Length ?? 0);
        public static string Read(IntPtr text) => Marshal.PtrToStringUTF8(Check(text));

        public static int Check(int result)
        {
            if (result < 0) throw new LocoException(Read(loco_last_error()));
            return result;
        }

        public static IntPtr Check(IntPtr result)
        {
            Check(result == IntPtr.Zero ? -1 : 0);
            return result;
        }

        /// <summary>All that a call lists. It is made again if the first buffer was too small.</summary>
        public static T[] List<T>(Func<T[], int> fill)
        {
            var items = new T[64];
            int count = Check(fill(items));
            if (count > items.Length) Check(fill(items = new T[count]));
            Array.Resize(ref items, count);
            return items;
        }

        public static string Take(IntPtr text)
        {
            string copy = Read(text);
            loco_string_free(text);
            return copy;
        }
    }

    partial class Project
    {
        /// <summary>Reads a project's bytes, such as those of a TextAsset.</summary>
        public Project(byte[] bytes, Syntax syntax) : this(Native.loco_project_parse(bytes, (UIntPtr)bytes.Length, syntax)) { }
    }

    partial class Generation
    {
        /// <summary>Works a little. Gives null until the level is complete.</summary>
        public Level Step(ulong tries)
        {
            IntPtr level = IntPtr.Zero;
            return Native.Check(Native.loco_generation_step(this, tries, ref level)) > 0 ? new Level(level) : null;
        }
    }

    partial class Checklist
    {
        /// <summary>Waits for the level, which needs no name.</summary>
        public Status Add(Item kind) => Add(kind, "");

        /// <summary>What has failed and why, or else what is waited for.</summary>
        public override string ToString() => Native.Take(Native.loco_checklist_describe(this));
    }

    partial class Spawner
    {
        /// <summary>Makes the enemies of a lane wait, as when it has no room, or lets them come again.</summary>
        public void ShutLane(long lane, bool shut) => Native.Check(Native.loco_spawner_shut_lane(this, checked((uint)lane), shut ? 1 : 0));
    }

    partial class SpawnGrid
    {
        /// <summary>Moves the enemy on a cell one step, unless it is boxed in.</summary>
        public bool Step(uint kind, ref Cell cell) => Native.Check(Native.loco_grid_step(this, kind, ref cell)) > 0;
    }

    partial class TileKit
    {
        /// <summary>Reads maps, tilesets and templates from memory, each by its path from the project file.</summary>
        public static TileKit Read(Project project, IDictionary<string, byte[]> files) => Pins.During(pins =>
        {
            KitFile[] all = files.Select(file => new KitFile(pins.Add(file.Key), new Slice(pins.Add(file.Value), file.Value.Length))).ToArray();
            return new TileKit(Native.loco_tile_kit_read(Native.OrNull(project), all, Native.Count(all)));
        });
    }

    partial struct KitFile
    {
        internal KitFile(Text path, Slice bytes)
        {
            Path = path;
            this.bytes = bytes;
        }
    }

    partial struct Chunk
    {
        /// <summary>Its values, row by row.</summary>
        public uint[] Cells() => new Slice(cells, Constants.Chunk * Constants.Chunk).Copy<uint>();
    }
}
