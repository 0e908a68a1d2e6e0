using System;
using System.Linq;
using System.Threading.Tasks;

namespace Footwork.Tests
{
    /// <summary>The C# player of browser.test.mjs. For each line that it reads, it runs that way along X and jumps, and then reports in JSON.</summary>
    static class Guest
    {
        internal static void Play(string address)
        {
            using (var player = new PlayerController(Axes.Unity, address, new ConnectOptions()))
            {
                Want.Eventually("a character", () => player.Step(0, 0, 0));
                while (true)
                {
                    Task<string> line = Task.Run(() => Console.ReadLine());
                    Want.Eventually("a line", () => player.Step(0, 0, 0) && line.IsCompleted);
                    if (line.Result == null)
                    {
                        return;
                    }
                    double stick = int.Parse(line.Result, System.Globalization.CultureInfo.InvariantCulture), from = player.State.Feet.X;
                    player.Hold("jump", stick != 0);
                    Want.Eventually("a run", () => stick == 0 || player.Step(0, stick, 0) && (player.State.Feet.X - from) * stick > 3);
                    player.Hold("jump", false);
                    Want.Eventually("a stop", () => player.Step(0, 0, 0) && player.State.Grounded && player.State.Velocity.Length == 0);
                    Report((Client)player.Sim);
                }
            }
        }

        static void Report(Client client)
        {
            string feet = string.Join(",", client.Characters.Select(c => FormattableString.Invariant($"[{c.Feet.X:R},{c.Feet.Y:R},{c.Feet.Z:R}]")));
            Console.WriteLine($"{{\"corrections\":{client.Stats.Corrections},\"lateInputs\":{client.Stats.LateInputs},\"feet\":[{feet}]}}");
        }
    }
}
