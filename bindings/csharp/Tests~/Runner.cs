using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Threading;

namespace Footwork.Tests
{
    /// <summary>Runs each public method of the classes whose names end in Tests, or else what its argument names.</summary>
    static class Runner
    {
        static int Main(string[] arguments)
        {
            switch (arguments.FirstOrDefault())
            {
                case "batch": Batch.Measure(); return 0;
                case "join": Guest.Play(arguments[1]); return 0;
            }
            int failed = 0, run = 0;
            foreach (Type type in typeof(Runner).Assembly.GetTypes().Where(t => t.Name.EndsWith("Tests", StringComparison.Ordinal)))
            {
                foreach (MethodInfo test in type.GetMethods(BindingFlags.Public | BindingFlags.Static).Where(m => arguments.All(m.Name.Contains)))
                {
                    try
                    {
                        run++;
                        test.Invoke(null, null);
                    }
                    catch (TargetInvocationException thrown)
                    {
                        failed++;
                        Console.WriteLine($"FAIL {test.Name}: {thrown.InnerException}");
                    }
                    Library.FreeAll();
                }
            }
            Console.WriteLine($"{run - failed} of {run} tests passed");
            return failed > 0 || run == 0 ? 1 : 0;
        }
    }

    static class Want
    {
        public static void That(bool holds, string what)
        {
            if (!holds)
            {
                throw new InvalidOperationException("want " + what);
            }
        }

        public static void Near(Vec3 got, Vec3 want, double slack, string what) => That((got - want).Length <= slack, $"{what} at {want}, and not {got}");

        public static T Throws<T>(Action act) where T : Exception
        {
            try { act(); }
            catch (T thrown) { return thrown; }
            throw new InvalidOperationException("want a " + typeof(T).Name);
        }

        public static FootworkException Error(ErrorKind kind, Action act)
        {
            FootworkException error = Throws<FootworkException>(act);
            That(error.Kind == kind, $"{kind}, and not {error.Kind}: {error.Message}");
            return error;
        }

        public static void Eventually(string what, Func<bool> frame)
        {
            for (var waited = Stopwatch.StartNew(); !frame(); Thread.Sleep(2))
            {
                That(waited.Elapsed.TotalMinutes < 1, what);
            }
        }
    }
}
