using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Footwork
{
    /// <summary>Takes the library's callbacks to a game's physics. A level and its sims keep it alive.</summary>
    internal sealed class PhysicsBridge
    {
        delegate int FindFirst(IntPtr context, ref Query query, ref Contact first, int capacity);
        delegate int FindAll(IntPtr context, ref Query query, IntPtr results, int capacity);

        static readonly FindFirst OnSweep = Sweep, OnRay = Ray;
        static readonly FindAll OnOverlap = Overlap, OnVolumes = Volumes;

        // An exception must never unwind through the library, so it waits here until the call has returned.
        [ThreadStatic] static Exception failure;
        [ThreadStatic] static Contact[] contacts;
        [ThreadStatic] static Volume[] volumes;

        readonly PhysicsQueries physics;
        GCHandle self;

        internal PhysicsBridge(PhysicsQueries physics)
        {
            this.physics = physics;
            self = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);
        }

        ~PhysicsBridge() { self.Free(); }

        internal Callbacks Callbacks => new Callbacks
        {
            Context = GCHandle.ToIntPtr(self),
            Sweep = Marshal.GetFunctionPointerForDelegate(OnSweep),
            Ray = Marshal.GetFunctionPointerForDelegate(OnRay),
            Overlap = Marshal.GetFunctionPointerForDelegate(OnOverlap),
            Volumes = Marshal.GetFunctionPointerForDelegate(OnVolumes),
        };

        internal static void ThrowIfFailed()
        {
            Exception thrown = failure;
            if (thrown != null)
            {
                failure = null;
                ExceptionDispatchInfo.Capture(thrown).Throw();
            }
        }

        static PhysicsQueries Of(IntPtr context) => ((PhysicsBridge)GCHandle.FromIntPtr(context).Target).physics;

        static int Fail(Exception thrown)
        {
            failure = thrown;
            return 0;
        }

        [MonoPInvokeCallback(typeof(FindFirst))]
        static int Sweep(IntPtr context, ref Query query, ref Contact first, int capacity)
        {
            try { return failure == null && Of(context).Sweep(query, out first) ? 1 : 0; }
            catch (Exception thrown) { return Fail(thrown); }
        }

        [MonoPInvokeCallback(typeof(FindFirst))]
        static int Ray(IntPtr context, ref Query query, ref Contact first, int capacity)
        {
            try { return failure == null && Of(context).Ray(query, out first) ? 1 : 0; }
            catch (Exception thrown) { return Fail(thrown); }
        }

        [MonoPInvokeCallback(typeof(FindAll))]
        static int Overlap(IntPtr context, ref Query query, IntPtr results, int capacity)
        {
            try { return failure == null ? Copy(Of(context).Overlap(query, Cleared(ref contacts, capacity)), contacts, results) : 0; }
            catch (Exception thrown) { return Fail(thrown); }
        }

        [MonoPInvokeCallback(typeof(FindAll))]
        static int Volumes(IntPtr context, ref Query query, IntPtr results, int capacity)
        {
            try { return failure == null ? Copy(Of(context).Volumes(query, Cleared(ref volumes, capacity)), volumes, results) : 0; }
            catch (Exception thrown) { return Fail(thrown); }
        }

        static T[] Cleared<T>(ref T[] room, int capacity)
        {
            Array.Resize(ref room, capacity);
            Array.Clear(room, 0, capacity);
            return room;
        }

        static int Copy<T>(int count, T[] found, IntPtr results) where T : struct
        {
            count = Math.Min(count, found.Length);
            for (int i = 0; i < count; i++)
            {
                Marshal.StructureToPtr(found[i], results + i * Marshal.SizeOf<T>(), false);
            }
            return count;
        }

        /// <summary>IL2CPP knows a callback by this attribute's name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) { Type = type; }

            public Type Type { get; }
        }
    }
}
