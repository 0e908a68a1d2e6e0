using System;
using System.Diagnostics;
using System.Linq;

namespace Footwork.Tests
{
    /// <summary>The benchmark of bindings/c/test/batch/main.go, through the wrapper.</summary>
    static class Batch
    {
        const int Count = 100, Frames = 300, Rounds = 15;

        internal static void Measure()
        {
            Level level = Level.Load("course");
            MovementSet set = MovementSet.Load("third_person");
            long[] best = Enumerable.Repeat(long.MaxValue, Frames).ToArray();
            double sum = 0;
            for (int round = 0; round < Rounds; round++)
            {
                using (var sim = new Sim(level, Axes.Footwork))
                {
                    Vec3 start = sim.Place().Position;
                    CharacterInput[] inputs = Enumerable.Range(0, Count)
                        .Select(i => new CharacterInput { Id = sim.Join(set, new Spawn(start + new Vec3(i / 10, i % 10, 0) * 150)).Id }).ToArray();
                    for (int frame = 0; frame < Frames; frame++)
                    {
                        long began = Stopwatch.GetTimestamp();
                        for (int i = 0; i < Count; i++)
                        {
                            inputs[i].Move = new Vec3((frame + i) / 40 % 3 - 1, (frame + i) / 70 % 3 - 1, 0);
                        }
                        sim.SetInputs(inputs);
                        sim.Update(0.016666667);
                        ArraySegment<CharacterState> drawn = sim.Characters;
                        sum = 0;
                        for (int i = 0; i < drawn.Count; i++)
                        {
                            sum += drawn.Array[i].Feet.X;
                        }
                        best[frame] = Math.Min(best[frame], Stopwatch.GetTimestamp() - began);
                    }
                }
            }
            Console.WriteLine(FormattableString.Invariant($"{best.Average() * 1e6 / Stopwatch.Frequency:F1} {sum:F3}"));
        }
    }
}
