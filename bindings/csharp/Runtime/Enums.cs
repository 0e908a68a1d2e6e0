using System;

namespace Footwork
{
    /// <summary>The axes and units of a sim. A glTF level lies in each as that engine imports it.</summary>
    public enum Axes
    {
        /// <summary>Right-handed, Z up, centimetres. Faces +X.</summary>
        Footwork,
        /// <summary>Right-handed, Y up, metres. Faces +Z.</summary>
        Gltf,
        /// <summary>Right-handed, Y up, metres. Faces -Z.</summary>
        Godot,
        /// <summary>Left-handed, Y up, metres. Faces +Z.</summary>
        Unity,
        /// <summary>Left-handed, Z up, centimetres. Faces +X.</summary>
        Unreal,
    }

    /// <summary>What kind of thing has gone wrong. footwork.h explains each.</summary>
    public enum ErrorKind { None, Argument, Handle, Busy, File, Unsupported, Refused, Disconnected, Internal }

    [Flags]
    public enum Status { None = 0, Grounded = 1, Crouched = 2, Player = 4 }

    public enum Shape { Capsule, Box, Cylinder, NoShape }

    public enum PieceKind { Static, Platform, RigidBody, Volume, Water, Line, Custom }

    public enum NetworkModel { Rollback, SavedMoves }

    public enum Transport { AnyTransport, WebTransport, WebSocket }

    public enum PlayerEventKind { Joined, Returned, Left, Message }

    internal enum ValueKind { Number, Bool, Vector, Text }

    internal enum Command
    {
        SetAxis, SetVector, RequestMode, Teleport, Launch, SetVelocity, SetGravity, Face,
        SetMode, AddModifier, RemoveModifier, CancelMoves, SetVar, Override, ClearOverride, Dismount,
    }
}
