using System;
using System.Linq;

namespace Footwork.Tests
{
    static class SimTests
    {
        internal static void Ticks(Sim sim, int count)
        {
            while (count-- > 0)
            {
                sim.Tick();
            }
        }

        public static void TheManualsProgramMovesACharacter()
        {
            string where;
            using (var level = Level.Load("course"))
            using (var set = MovementSet.Load("third_person"))
            using (var sim = new Sim(level, Axes.Unity))
            {
                Character hero = sim.Join(set);
                hero.Move(new Vec3(1, 0, 0));
                hero.Hold("jump", true);
                sim.Update(0.1); // once a frame, with the seconds that have passed
                where = $"{hero.State.Mode} at {hero.State.Feet}";
            }
            Want.That(where.StartsWith("falling at (", StringComparison.Ordinal), "a jump, and not " + where);
        }

        public static void AFaultInAFileHasItsLine()
        {
            var files = new Files().Add("héros.yaml", "extends: cmc\nsettings:\n  max_walk_sped: 3\n");
            FootworkException error = Want.Error(ErrorKind.File, () => MovementSet.Load("héros.yaml", files));
            Want.That(error.File == "héros.yaml" && error.Line == 3 && error.Column == 3 && error.Message.Contains("max_walk_speed"), "the place of: " + error.Message);
        }

        public static void VariablesEventsAnimationAndSwapsComeThrough()
        {
            var sim = new Sim(Level.Load("course"), Axes.Godot);
            Character hero = sim.Join(MovementSet.Load("parkour"));
            Ticks(sim, 20);
            hero.SetVar("stamina", 50);
            hero.Hold("dash", true);
            hero.Move(new Vec3(1, 0, 0));
            AnimationData data = hero.Animation();
            for (int i = 0; i < 4; i++)
            {
                sim.Tick();
                data = hero.Animation(true);
            }
            bool dashed = false;
            while (sim.PollEvent(out CharacterEvent e))
            {
                dashed |= e.Name == "dash" && e.Character == hero.Id && !e.Cancelled;
            }
            Want.That(dashed && hero.ReadNumber("stamina") < 20, "a dash that costs stamina");
            Want.That(data.MoveCount == 1 && data.Move(0).Name == "dash" && data.Speed > 10 && data.Future[9].Offset.Length > 1, "the dash in its animation data");
            Want.Error(ErrorKind.Argument, () => hero.ReadVector("stamina"));

            hero.SwapSet(MovementSet.Load("animation_sample"));
            sim.Tick();
            hero.RequestMode("ragdoll");
            Ticks(sim, 3);
            var limbs = new Limb[2];
            Want.That(hero.ReadRagdoll(limbs) > 2 && limbs[0].Name == "pelvis" && limbs[1].Radius > 0, "a ragdoll");
        }

        public static void BodiesAreAddedPushedAndDrawn()
        {
            var sim = new Sim(Level.FromTriangles(Axes.Unity, new float[] { -50, 0, -50, 50, 0, -50, 0, 0, 50 }, Enumerable.Range(0, 3).ToArray()), Axes.Unity);
            float[] cube = Enumerable.Range(0, 24).Select(i => (i / 3 >> i % 3 & 1) - 0.5f).ToArray();
            var poses = new[] { new PiecePose { Id = sim.AddPiece(PieceKind.RigidBody, cube, new Vec3(3, 0.5, 0), tag: "crate", mass: 10) }, new PiecePose { Id = 99 } };
            sim.Tick();
            sim.PushBody(poses[0].Id, new Vec3(0, 0, 30));
            Ticks(sim, 60);
            sim.ReadPoses(poses);
            Piece crate = sim.GetPieces().Last();
            Want.That(crate.Tag == "crate" && crate.Kind == PieceKind.RigidBody && crate.Moves && sim.GetPoints(crate.Id).Length == 3 * crate.PointCount, "a crate");
            Want.That(poses[0].Present && !poses[1].Present && poses[0].Position.Z > 0.3, "it to have slid, and not to be at " + poses[0].Position);
        }

        public static void ManyCharactersComeAndGo()
        {
            var sim = new Sim(Level.Load("course"), Axes.Gltf);
            MovementSet set = MovementSet.Load("cmc");
            Character[] all = Enumerable.Range(0, 100).Select(i => sim.Join(set, new Spawn(new Vec3(2 * i, 50, 0)))).ToArray();
            all[40].Leave();
            sim.Tick();
            Want.That(sim.Characters.Count == 99 && !all[40].TryGetState(out _) && all[41].State.Position.X == 82, "99 of them");
            Want.That(all.All(c => c == all[40] || c == sim.Character(c.Id)), "one object for each");
        }

        public static void TheGamesPhysicsHasFloorsTagsAndWater()
        {
            var files = new Files().Add("hero.yaml", "{extends: third_person, define: {under: ground.tag}}");
            var sim = new Sim(Level.FromPhysics(Axes.Unity, new Floor()), Axes.Unity);
            Character hero = sim.Join(MovementSet.Load("hero.yaml", files), new Spawn(new Vec3(0, 0.6, 0)));
            MisuseTests.Collect(); // the sim alone keeps the physics
            Ticks(sim, 30);
            Want.Near(hero.State.Feet, new Vec3(), 0.03, "the feet");
            Want.That(hero.State.Grounded && hero.ReadText("under") == "ice", "it to stand on ice");
            hero.Move(new Vec3(1, 0, 0));
            Ticks(sim, 90);
            Want.That(hero.State.Mode == "swimming", "it to swim");
        }

        public static void AFrameMakesNoGarbage()
        {
            var player = new PlayerController(Axes.Unity, "course", "third_person");
            long before = 0, events = 0;
            for (int frame = 0; frame < 600; frame++)
            {
                before = frame == 300 ? GC.GetAllocatedBytesForCurrentThread() : before;
                player.Hold("jump", frame % 100 < 50);
                player.Step(1 / 60.0, 0, 0.1, 3 * frame);
                player.Character.Animation();
                while (player.Sim.PollEvent(out CharacterEvent e))
                {
                    events += e.Kind == "landed" && player.State.Mode == "walking" ? 1 : 0;
                }
            }
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Want.That(garbage == 0 && events > 3, $"no garbage, and not {garbage} bytes in {events} landings");
        }
    }
}
