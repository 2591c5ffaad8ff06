#if NET6_0_OR_GREATER
using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace Retick.Interop
{
    // .NET looks for a C library beside the assembly's file. Godot's editor loads assemblies from
    // memory, so they have no file, and this looks in the game's own folders instead.
    internal static partial class Native
    {
        // This event comes after .NET's own search, and leaves a game free to set a
        // DllImportResolver, of which an assembly can have only one.
        static Native()
        {
            var context = AssemblyLoadContext.GetLoadContext(typeof(Native).Assembly);
            context.ResolvingUnmanagedDll += Search;

            // The editor unloads a game to rebuild it, and a handler would keep it loaded.
            context.Unloading += unloading => unloading.ResolvingUnmanagedDll -= Search;
        }

        private static IntPtr Search(Assembly importer, string name)
        {
            if (name != Core && name != Enet && name != Secure && name != WebRtc)
            {
                return IntPtr.Zero;
            }
            string file = OperatingSystem.IsWindows() ? $"{name}.dll"
                : OperatingSystem.IsMacOS() ? $"lib{name}.dylib"
                : $"lib{name}.so";
            string besideExecutable = Path.GetDirectoryName(Environment.ProcessPath);
            foreach (string folder in new[] { AppContext.BaseDirectory, besideExecutable })
            {
                if (!string.IsNullOrEmpty(folder) && File.Exists(Path.Combine(folder, file)))
                {
                    return NativeLibrary.Load(Path.Combine(folder, file));
                }
            }
            return IntPtr.Zero;
        }
    }
}
#endif
