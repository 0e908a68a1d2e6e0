using System;
using System.Diagnostics;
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
                for (string way = "0"; way != null;)
                {
                    var clock = Stopwatch.StartNew();
                    double stick = Math.Sign(int.Parse(way, System.Globalization.CultureInfo.InvariantCulture));
                    Want.Eventually("the end of a run", () =>
                    {
                        double time = clock.Elapsed.TotalSeconds;
                        player.Hold("jump", time < 0.3 && stick != 0);
                        return player.Step(0, time < 1 ? stick : 0, 0) && time > 2.5;
                    });
                    Report((Client)player.Sim);
                    Task<string> next = Task.Run(() => Console.ReadLine());
                    Want.Eventually("a line", () => player.Step(0, 0, 0) && next.IsCompleted);
                    way = next.Result;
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
