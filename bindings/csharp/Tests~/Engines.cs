// As much of Unity and Godot as the samples use, so that they compile against the wrapper. It is not a test of either.
#pragma warning disable CA1822
using System;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Quaternion { public Quaternion(float x, float y, float z, float w) { } }

    public class Transform
    {
        public Vector3 eulerAngles { get; set; }
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) { }
    }

    public class MonoBehaviour { public Transform transform { get; } }

    public class Camera : MonoBehaviour { public static Camera main { get; } }

    public static class Time { public static float deltaTime { get; } }

    public static class Input
    {
        public static bool GetButton(string name) => false;
        public static float GetAxis(string name) => 0;
    }
}

namespace Godot
{
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class ExportAttribute : Attribute { }

    public struct Vector2 { public float X, Y; }

    public struct Vector3
    {
        public float X, Y, Z;
        public Vector3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    public struct Quaternion { public Quaternion(float x, float y, float z, float w) { } }

    public class Viewport { public Node3D GetCamera3D() => null; }

    public class Node3D
    {
        public Vector3 Position { get; set; }
        public Quaternion Quaternion { get; set; }
        public Vector3 GlobalRotationDegrees { get; set; }
        public Viewport GetViewport() => null;
        public virtual void _EnterTree() { }
        public virtual void _ExitTree() { }
        public virtual void _Process(double delta) { }
    }

    public static class Input
    {
        public static bool IsActionPressed(string action) => false;
        public static Vector2 GetVector(string negativeX, string positiveX, string negativeY, string positiveY) => default(Vector2);
    }
}
