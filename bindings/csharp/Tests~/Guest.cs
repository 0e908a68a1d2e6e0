using System;
using System.Linq;
using System.Threading.Tasks;

namespace Footwork.Tests
{
    /// <summary>A player for the test with a browser. It walks and jumps until its standard input ends, and says what it has seen.</summary>
    static class Guest
    {
        internal static void Play(string address)
        {
            Task<string> told = Task.Run(() => Console.In.ReadToEnd());
            using (var player = new PlayerController(Axes.Unity, address, new ConnectOptions()))
            {
                Want.Eventually("a character", () => player.Step(0, 0, 0));
                Console.WriteLine("joined");
                var client = (Client)player.Sim;
                Want.Eventually("the end of the input", () =>
                {
                    player.Hold("jump", DateTime.UtcNow.Millisecond < 300);
                    player.Step(0, 0, 0);
                    return told.IsCompleted;
                });
                Console.WriteLine(client.Characters.Count);
            }
        }
    }
}
