using System;

namespace Footwork
{
    /// <summary>Something in the library. Dispose of it on any thread and in any order: what was made from it does not need it.</summary>
    public abstract class Resource : IDisposable
    {
        readonly int handle;
        volatile bool disposed;

        internal Resource(int result)
        {
            handle = Library.Open(result);
            try
            {
                Library.Check(result);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        ~Resource() { Library.Free(handle); }

        internal int Handle => disposed ? throw new ObjectDisposedException(GetType().Name) : handle;

        /// <summary>Frees it. If a call on it is under way, that happens when the call ends.</summary>
        public void Dispose()
        {
            disposed = true;
            Library.Free(handle);
            GC.SuppressFinalize(this);
        }

        /// <summary>Ends every call on the handle. Since it reads this object, the finalizer cannot run before.</summary>
        internal int Check(int result)
        {
            if (disposed)
            {
                Library.Free(handle);
            }
            return Library.Check(result);
        }

        internal static int HandleOf(Resource resource, string name) => Library.NotNull(resource, name).Handle;

        /// <summary>Passes on a result, and keeps a call's arguments from the finalizer until there is one.</summary>
        internal static int Keeping(int result, object first, object second = null)
        {
            GC.KeepAlive(first);
            GC.KeepAlive(second);
            return result;
        }
    }
}
