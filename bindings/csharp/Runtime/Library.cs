using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Text;

namespace Footwork
{
    /// <summary>What belongs to the whole process. The native library is loaded once, and cannot be unloaded.</summary>
    public static class Library
    {
        static readonly ConcurrentDictionary<int, string> Texts = new ConcurrentDictionary<int, string>();
        static readonly ConcurrentDictionary<int, bool> Handles = FreedOnReload();

        /// <summary>How many files, sets, levels and sims have not been freed.</summary>
        public static int OpenHandles => Handles.Count;

        /// <summary>Frees them all, which closes their sockets. An editor's reload of scripts does this by itself.</summary>
        public static void FreeAll()
        {
            foreach (int handle in Handles.Keys)
            {
                Free(handle);
            }
        }

        static ConcurrentDictionary<int, bool> FreedOnReload()
        {
#if NETCOREAPP
            System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(typeof(Library).Assembly).Unloading += context => FreeAll();
#else
            AppDomain.CurrentDomain.DomainUnload += (sender, arguments) => FreeAll();
#endif
            return new ConcurrentDictionary<int, bool>();
        }

        internal static int Open(int result)
        {
            if (result > 0)
            {
                Handles[result] = true;
            }
            return result;
        }

        internal static void Free(int handle)
        {
            if (Handles.ContainsKey(handle) && KindOf(Native.fw_free(handle)) != ErrorKind.Busy)
            {
                Handles.TryRemove(handle, out _);
            }
        }

        internal static ErrorKind KindOf(int result) => result < 0 ? (ErrorKind)(-result & 15) : ErrorKind.None;

        internal static int Check(int result)
        {
            PhysicsBridge.ThrowIfFailed();
            if (result >= 0)
            {
                return result;
            }
            string message = ErrorText(result);
            _ = Native.fw_error_place(result, out PlaceInFile place);
            throw new FootworkException(KindOf(result), message, place);
        }

        static string ErrorText(int error) => ReadText((text, capacity) => Native.fw_error_message(error, text, capacity));

        internal static string ReadText(Func<byte[], int, int> write)
        {
            byte[] text = ReadAll(write);
            return Encoding.UTF8.GetString(text, 0, Math.Max(Array.IndexOf(text, (byte)0), 0));
        }

        internal static T[] ReadAll<T>(Func<T[], int, int> write)
        {
            var items = new T[write(null, 0)];
            Array.Resize(ref items, Math.Min(write(items, items.Length), items.Length));
            return items;
        }

        internal static string TextOf(int name) => Texts.GetOrAdd(name, number => Marshal.PtrToStringUTF8(Native.fw_name(number)));

        internal static T NotNull<T>(T value, string name) where T : class => value ?? throw new ArgumentNullException(name);

        /// <summary>Checks how many of an array's items the library is to read. With no count, that is all.</summary>
        internal static int CountOf(Array items, int? count, string name)
        {
            int length = NotNull(items, name).Length;
            return count < 0 || count > length ? throw new ArgumentOutOfRangeException(nameof(count)) : count ?? length;
        }

        internal static int PointsIn(float[] points, string name) =>
            NotNull(points, name).Length % 3 == 0 ? points.Length / 3 : throw new ArgumentException("there must be three floats to a point", name);

        internal static T Pick<T>(int i, T a, T b, T c, T d, T e) =>
            i == 0 ? a : i == 1 ? b : i == 2 ? c : i == 3 ? d : i == 4 ? e : throw new ArgumentOutOfRangeException(nameof(i));
    }
}
