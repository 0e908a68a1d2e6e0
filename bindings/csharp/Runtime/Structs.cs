// The structs of footwork.h, which documents their fields.
using System;
using System.Runtime.InteropServices;

namespace Footwork
{
    /// <summary>A place or a direction, in the sim's axes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }

        public double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator *(Vec3 a, double by) => new Vec3(a.X * by, a.Y * by, a.Z * by);

        public override string ToString() => FormattableString.Invariant($"({X:0.###}, {Y:0.###}, {Z:0.###})");
    }

    /// <summary>A rotation. As an argument, all zeros is none.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Quat
    {
        public double X, Y, Z, W;

        public Quat(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }
    }

    /// <summary>The name of a mode, an event, a piece or a tag. It converts to a string, with no garbage.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Name
    {
        internal int Number;

        public Name(string text) { Number = Library.Check(Native.fw_name_of(text)); }

        public static implicit operator string(Name name) => name.ToString();

        public override string ToString() => Library.TextOf(Number);
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct PlaceInFile
    {
        public Name File;
        public int Line, Column;
    }

    /// <summary>Where a character starts: the centre of its shape, and its yaw in degrees.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Spawn
    {
        public Vec3 Position;
        public double Yaw;

        public Spawn(Vec3 position, double yaw = 0) { Position = position; Yaw = yaw; }
    }

    /// <summary>A character's whole input, for <see cref="Sim.SetInputs"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CharacterInput
    {
        public int Id;
        public uint Buttons;
        public Vec3 Move;
        public double Yaw, Pitch;
    }

    /// <summary>A character as it is to be drawn. Put a model at its Feet.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CharacterState
    {
        public int Id;
        public Name Mode;
        public Status Flags;
        public Shape Shape;
        public Vec3 Position, Feet;
        public Quat Rotation;
        public Vec3 Velocity;
        public double HalfLength, HalfWidth, HalfHeight;

        public bool Grounded => (Flags & Status.Grounded) != 0;
    }

    /// <summary>Something that has happened to a character, such as jumped or landed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CharacterEvent
    {
        public Name Kind, Name, Detail;
        public int Character, Body;
        internal int _cancelled;
        public double Tick, Value;
        public Vec3 Point, Normal;

        /// <summary>On a client, this takes back an equal event, which did not happen after all.</summary>
        public bool Cancelled => _cancelled != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct PathPoint
    {
        public Vec3 Offset;
        public double Yaw;
    }

    /// <summary>Ten points of a character's path.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Trajectory
    {
        public const int Count = 10;

        internal PathPoint p0, p1, p2, p3, p4, p5, p6, p7, p8, p9;

        public PathPoint this[int i] => i < 5 ? Library.Pick(i, p0, p1, p2, p3, p4) : Library.Pick(i - 5, p5, p6, p7, p8, p9);
    }

    /// <summary>A layered move that is playing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ActiveMove
    {
        public Name Name;
        internal int reserved;
        public double Playhead, Rate, Left;
    }

    /// <summary>What an animator reads. Vectors are along the character's own axes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct AnimationData
    {
        public Name Gait;
        public int MoveCount;
        public Vec3 Velocity, Acceleration, Stick;
        public double Speed, TurnRate;
        internal ActiveMove m0, m1, m2, m3;
        public Trajectory Past, Future;
        public double TimeToLand, StopDistance;

        public ActiveMove Move(int i) => Library.Pick(i < MoveCount ? i : -1, m0, m1, m2, m3, m3);
    }

    /// <summary>A capsule of a ragdoll.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Limb
    {
        public Name Name;
        internal int reserved;
        public Vec3 Position;
        public Quat Rotation;
        public double Radius, HalfHeight;
    }

    /// <summary>A solid, a volume or a line of the world.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Piece
    {
        public int Id;
        public Name Name, Tag;
        public PieceKind Kind;
        internal int _moves;
        public int PointCount;

        public bool Moves => _moves != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct PiecePose
    {
        public int Id;
        internal int _present;
        public Vec3 Position;
        public Quat Rotation;

        public bool Present => _present != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Hit
    {
        public Vec3 Point, Normal;
        public double Distance;
        public int Body;
        public Name Tag;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct ClientStats
    {
        public int Player;
        internal int _joined;
        public double RoundTrip, Lead, Corrections, LateInputs, BytesSent, BytesReceived;

        public bool Joined => _joined != 0;
    }

    /// <summary>Whatever is left out has its default.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ConnectOptions
    {
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Ticket;
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Authority;
        internal int level;
        public Transport Transport;
        public double Timeout;
    }

    /// <summary>Whatever is left out has its default.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct HostOptions
    {
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Token;
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Certificate;
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Key;
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Origins;
        public bool BehindProxy;
        public NetworkModel Model;
        public int MaxPlayers, MaxInView;
        public double TickRate, SnapshotRate, ReconnectWindow;
    }

    /// <summary>A player has joined, come back, left or sent a message.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct PlayerEvent
    {
        public PlayerEventKind Kind;
        public int Player, Character, Size;
    }

    /// <summary>A capsule and its motion. A ray or a point has no size.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Query
    {
        public double Time;
        public Vec3 Center, Up;
        public double Radius, HalfHeight;
        public Vec3 Delta;
    }

    /// <summary>A touch or an overlap, as the game's physics finds it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Contact
    {
        public Vec3 Point, Normal, Face;
        public double Fraction, Depth;
        public Name Tag;
        internal int reserved;
    }

    /// <summary>A box that blocks nothing, such as water.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Volume
    {
        public Vec3 Center, HalfSize;
        public Quat Rotation;
        public Name Tag;
        internal int _water;

        public bool Water { get => _water != 0; set => _water = value ? 1 : 0; }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Callbacks
    {
        public IntPtr Context, Sweep, Ray, Overlap, Volumes;
    }
}
