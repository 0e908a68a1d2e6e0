using System;
using System.Linq;

namespace Footwork.Tests
{
    static class AxesTests
    {
        static readonly Vec3 X = new Vec3(1, 0, 0), Y = new Vec3(0, 1, 0), Z = new Vec3(0, 0, 1);

        public static void ForwardRightUpAndARightTurnAreAsEachEngineHasThem()
        {
            Walk(Axes.Footwork, X, Y * -1, Z, 100, -90);
            Walk(Axes.Gltf, Z, X * -1, Y, 1, -90);
            Walk(Axes.Godot, Z * -1, X, Y, 1, -90);
            Walk(Axes.Unity, Z, X, Y, 1, 90);
            Walk(Axes.Unreal, X, Y, Z, 100, 90);
        }

        // The scene is a floor, a wall 4 m to the right and a wall 7 m ahead.
        static void Walk(Axes axes, Vec3 forward, Vec3 right, Vec3 up, double metre, double rightTurn)
        {
            Func<double, double, double, Vec3> at = (a, r, u) => (forward * a + right * r + up * u) * metre;
            Vec3[] corners = { at(-50, -50, 0), at(50, -50, 0), at(0, 90, 0), at(-50, 4, -1), at(50, 4, -1), at(0, 4, 50), at(7, -50, -1), at(7, 50, -1), at(7, 0, 50) };
            Level level = Level.FromTriangles(axes, corners.SelectMany(p => new[] { (float)p.X, (float)p.Y, (float)p.Z }).ToArray());
            using (var player = new PlayerController(axes, level, MovementSet.Load("third_person"), new Spawn(at(0, 0, 1))))
            {
                double slack = 0.03 * metre;
                CharacterState state = Play(player, 0, 1, 0);
                double radius = state.HalfWidth / metre;
                Want.Near(state.Feet, at(7 - radius, 0, 0), slack, axes + ": after going forward, the feet");
                Want.Near(Turn(state.Rotation, forward), forward, 1e-9, axes + ": its facing");
                Play(player, 0, -0.2, 0);
                Want.Near(Turn(Play(player, 1, 0, 0).Rotation, forward), right, 1e-9, axes + ": after going right, its facing");

                player.Character.Respawn(new Spawn(at(0, 0, 1)));
                Want.Near(Play(player, 0, 1, rightTurn).Feet, at(0, 4 - radius, 0), slack, axes + ": with the camera turned right, the feet");
                player.Character.Face(-rightTurn);
                Want.Near(Turn(Play(player, 0, 0, 0).Rotation, forward), right * -1, 1e-9, axes + ": after a left turn, its facing");
                Want.That(player.Sim.Cast(at(0, 0, 1), at(9, 0, 0), out Hit hit) && Math.Abs(hit.Distance / metre - 7) < 1e-6, axes + ": a ray to hit the wall ahead");

                player.Hold("jump", true);
                player.Step(0.1, 0, 0);
                Want.Near(player.State.Velocity * (1 / player.State.Velocity.Length), up, 1e-9, axes + ": a jump");
            }
        }

        static CharacterState Play(PlayerController player, double right, double forward, double yaw)
        {
            for (int frame = 0; frame < 150; frame++)
            {
                Want.That(player.Step(1 / 50.0, right, forward, yaw), "a character");
            }
            return player.State;
        }

        static Vec3 Cross(Vec3 a, Vec3 b) => new Vec3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

        static Vec3 Turn(Quat q, Vec3 v)
        {
            var axis = new Vec3(q.X, q.Y, q.Z);
            return v + Cross(axis, Cross(axis, v) + v * q.W) * 2;
        }
    }
}
