// Plays the inputs of the C example's scenario.yaml, and prints the hash that `footwork run` ends on.
// Its argument is the level.yaml beside that file.
using System;
using Footwork;

static class Program
{
    static readonly Row[] Rows =
    {
        new Row(0, 1, 0, ""),
        new Row(90, 0, 1, ""),
        new Row(125, 0, 1, "jump"),
        new Row(160, 0, 0, ""),
        new Row(330, -0.6, 0.8, "sprint"),
        new Row(360, -0.6, 0.8, "sprint jump"),
        new Row(380, -0.8, 0.6, "sprint"),
        new Row(450, -0.8, 0.6, "jump"),
        new Row(490, 0, -1, ""),
        new Row(492, 0, -1, "jump"),
        new Row(515, 0, -1, ""),
        new Row(517, 0, -1, "jump"),
        new Row(720, 1, 0, "dash"),
        new Row(760, 1, 0, "sprint"),
        new Row(820, 1, 0, "crouch"),
        new Row(920, 0.3, 0.4, ""),
        new Row(1160, 0.8, -0.6, "jump dash"),
    };

    static int Main(string[] arguments)
    {
        try
        {
            Play(arguments.Length > 0 ? arguments[0] : "level.yaml");
            return 0;
        }
        catch (FootworkException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static void Play(string levelFile)
    {
        using (var level = Level.Load(levelFile))
        using (var set = MovementSet.Load("parkour"))
        using (var sim = new Sim(level, Axes.Footwork))
        {
            Character hero = sim.Join(set);
            for (int tick = 0, next = 0; tick < 1200; tick++)
            {
                if (next < Rows.Length && Rows[next].Tick == tick)
                {
                    Row row = Rows[next++];
                    hero.Move(row.Move);
                    foreach (string button in hero.GetButtons())
                    {
                        hero.Hold(button, Array.IndexOf(row.Held, button) >= 0);
                    }
                }
                sim.Tick(); // a game calls sim.Update(seconds)
                while (sim.PollEvent(out CharacterEvent e))
                {
                    if (e.Kind == "landed")
                    {
                        Console.WriteLine($"{tick,4} landed at {hero.State.Feet}");
                    }
                }
            }
            Console.WriteLine($"{hero.Hash:x16}");
        }
    }

    sealed class Row
    {
        public readonly int Tick;
        public readonly Vec3 Move;
        public readonly string[] Held;

        public Row(int tick, double x, double y, string held)
        {
            Tick = tick;
            Move = new Vec3(x, y, 0);
            Held = held.Split(' ');
        }
    }
}
