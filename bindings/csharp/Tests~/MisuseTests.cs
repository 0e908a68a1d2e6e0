using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Footwork.Tests
{
    static class MisuseTests
    {
        internal static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        static Sim OnFloor(Floor floor, out Character hero)
        {
            var sim = new Sim(Level.FromPhysics(Axes.Unity, floor), Axes.Unity);
            hero = sim.Join(MovementSet.Load("third_person"));
            return sim;
        }

        public static void NullsShortArraysAndNaNAreExceptions()
        {
            Sim sim = OnFloor(new Floor(), out Character hero);
            Want.Throws<ArgumentNullException>(() => sim.Join(null));
            Want.Throws<ArgumentNullException>(() => sim.SetInputs(null));
            Want.Throws<ArgumentNullException>(() => new Sim(null, Axes.Unity).Tick());
            Want.Throws<ArgumentOutOfRangeException>(() => sim.SetInputs(new CharacterInput[1], 2));
            Want.Throws<ArgumentOutOfRangeException>(() => sim.ReadPoses(new PiecePose[1], 2));
            Want.Throws<ArgumentOutOfRangeException>(() => hero.Animation().Move(0));
            Want.Throws<ArgumentException>(() => sim.AddPiece(PieceKind.Static, new float[8]));
            Want.Error(ErrorKind.Argument, () => Level.Load(null));
            Want.Error(ErrorKind.Argument, () => hero.Hold(null, true));
            Want.Error(ErrorKind.Argument, () => hero.Move(new Vec3(double.NaN, 0, 0)));
            Want.Error(ErrorKind.Argument, () => sim.Update(double.NaN));
            Want.Error(ErrorKind.Handle, () => sim.Character(9).Leave());
            hero.Hold("jump", true); // with none of the NaN
            SimTests.Ticks(sim, 3);
        }

        public static void UseAfterDisposeOrFreeAllIsAnException()
        {
            Sim sim = OnFloor(new Floor(), out Character hero), other = OnFloor(new Floor(), out _);
            Want.That(sim.Characters.Count == 1, "a character");
            sim.Dispose();
            sim.Dispose();
            Want.Throws<ObjectDisposedException>(sim.Tick);
            Want.Throws<ObjectDisposedException>(() => hero.TryGetState(out _));
            Library.FreeAll();
            Want.Error(ErrorKind.Handle, other.Tick);
        }

        public static void AnExceptionInACallbackIsThrownByTheCall()
        {
            var floor = new Floor();
            Sim sim = OnFloor(floor, out Character hero);
            floor.OnQuery = () => throw new FormatException();
            Want.Throws<FormatException>(sim.Tick);
            floor.OnQuery = () => Dereference(null);
            Want.Throws<NullReferenceException>(sim.Tick);
            floor.OnQuery = sim.Tick;
            Want.Error(ErrorKind.Busy, sim.Tick);
            floor.OnQuery = Collect;
            SimTests.Ticks(sim, 3);
            floor.OnQuery = null;
            SimTests.Ticks(sim, 30);
            Want.That(hero.State.Grounded, "the sim to go on");

            int open = Library.OpenHandles;
            floor.OnQuery = sim.Dispose;
            sim.Tick();
            Want.That(Library.OpenHandles == open - 1, "a sim that a callback disposes of to be freed after the call");
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        static int Dereference(string text) => text.Length;

        public static void ThreadsShareASimWhileTheCollectorRuns()
        {
            Sim shared = OnFloor(new Floor(), out Character hero);
            Level course = Level.Load("course");
            MovementSet set = MovementSet.Load("parkour");
            Task[] threads = Enumerable.Range(0, 4).Select(thread => Task.Factory.StartNew(() =>
            {
                var own = new Sim(course, Axes.Unity);
                own.Join(set).Move(new Vec3(1, 0, 0));
                for (int i = 0; i < 3000; i++)
                {
                    own.Update(0.05);
                    Want.That(i % 100 > 0 || Want.Throws<NullReferenceException>(() => Dereference(null)) != null, "the runtime's own faults to work");
                    try
                    {
                        shared.Tick();
                        hero.TryGetState(out _);
                    }
                    catch (FootworkException error) when (error.Kind == ErrorKind.Busy || error.Kind == ErrorKind.Handle) { }
                    catch (ObjectDisposedException) { }
                    if (thread == 0 && i == 2500)
                    {
                        shared.Dispose();
                    }
                }
            }, CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default)).ToArray();
            while (!Task.WaitAll(threads, 1))
            {
                GC.Collect(0);
            }
        }

        public static void NewThreadsStartWhileTheCollectorRuns()
        {
            for (int round = 0; round < 20; round++)
            {
                Thread[] threads = Enumerable.Range(0, 6).Select(i => new Thread(() => new Files().Dispose())).ToArray();
                Array.ForEach(threads, thread => thread.Start());
                while (threads.Any(thread => thread.IsAlive))
                {
                    GC.Collect(0);
                }
            }
            Want.That(Library.OpenHandles == 0, "each to have freed its files");
        }

        public static void TheFinalizerFreesWhatIsForgotten()
        {
            var forgetful = new Thread(() =>
            {
                OnFloor(new Floor(), out _).Tick();
                new Host("127.0.0.1:0", Level.Load("course"), MovementSet.Load("cmc"), Axes.Unity).Update(0);
            });
            forgetful.Start();
            forgetful.Join();
            Want.Eventually("every handle to be freed", () => { Collect(); return Library.OpenHandles == 0; });
        }

        // Unity unloads an AppDomain, and Godot a load context. The library stays, and the port must be free again.
        public static void AReloadOfScriptsFreesHandles()
        {
#if NETCOREAPP
            var context = new System.Runtime.Loader.AssemblyLoadContext("scripts", true);
            Type type = context.LoadFromAssemblyPath(typeof(Script).Assembly.Location).GetType(typeof(Script).FullName);
            string url = (string)type.GetMethod("Start").Invoke(Activator.CreateInstance(type), null);
            Action reload = context.Unload;
#else
            AppDomain domain = AppDomain.CreateDomain("scripts");
            string url = ((Script)domain.CreateInstanceAndUnwrap(typeof(Script).Assembly.FullName, typeof(Script).FullName)).Start();
            Action reload = () => AppDomain.Unload(domain);
#endif
            Action listen = () => new Host(new Uri(url).Authority, Level.Load("course"), MovementSet.Load("cmc"), Axes.Unity).Dispose();
            Want.Throws<FootworkException>(listen);
            reload();
            listen();
        }
    }

    public sealed class Script : MarshalByRefObject
    {
        static Host host;

        public string Address { get; } = "127.0.0.1:0";

        public string Start() => (host = host ?? new Host(Address, Level.Load("course"), MovementSet.Load("cmc"), Axes.Unity)).Url;
    }
}
