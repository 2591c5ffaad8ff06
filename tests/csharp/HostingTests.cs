using System;
using System.Collections.Generic;
using System.Reflection;
using Retick.Interop;
#if NET6_0_OR_GREATER
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
#endif

namespace Retick.Tests
{
    /// <summary>What game engines do differently from a plain runtime.</summary>
    internal static class HostingTests
    {
        // IL2CPP on WebGL has one thread, and runs the finalizers on it.
        public static void AFinalizerOnTheMainThreadSilencesOnlyItsOwnObject()
        {
            var calls = new List<string>();
            Pipe.Connect(out Pipe forgotten, out Pipe other);
            forgotten.OnCall = other.OnCall = calls.Add;
            FinalizeHere(forgotten);
            Assert.Equal(0, calls.Count);

            using (var second = new Tally { OnTick = _ => 1 }.Start())
            {
                second.Advance();
                Assert.Equal(1, second.State.Sum);
            }
            other.Dispose();
            Assert.Equal("Close", string.Join(" ", calls));
        }

        public static void AFinalizerInTheMiddleOfAFrameLosesNoCallAndNoException()
        {
            var game = new Tally();
            var forgotten = new Stack<World>(new[] { new World(), new World() });
            bool steppedAfter = false;
            game.OnTick = _ =>
            {
                FinalizeHere(forgotten.Pop());
                throw new FormatException();
            };
            game.OnAfterStep = _ =>
            {
                FinalizeHere(forgotten.Pop());
                steppedAfter = true;
            };
            using (var timeline = game.Start())
            {
                Assert.Throws<FormatException>(timeline.Advance);
            }
            Assert.True(steppedAfter, "the rest of the frame ran");
        }

#if NET6_0_OR_GREATER
        // As Godot's editor does it. The C libraries are in the folder of the build's output.
        public static void AnAssemblyFromMemoryFindsItsLibrariesAndCanBeUnloaded()
        {
            // .NET remembers each library that it has found, so this needs a process of its own.
            const string alone = "RETICK_TEST_ALONE";
            if (Environment.GetEnvironmentVariable(alone) == null)
            {
                Environment.SetEnvironmentVariable(alone, "1");
                Tool.Run(Environment.ProcessPath, $"\"{typeof(HostingTests).Assembly.Location}\" " +
                    nameof(AnAssemblyFromMemoryFindsItsLibrariesAndCanBeUnloaded));
                return;
            }
            WeakReference context = UseFromMemory();
            for (int i = 0; i < 10 && context.IsAlive; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            Assert.True(!context.IsAlive, "the binding is unloaded");
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static WeakReference UseFromMemory()
        {
            var context = new AssemblyLoadContext("editor", isCollectible: true);
            Assembly binding = context.LoadFromStream(
                new MemoryStream(File.ReadAllBytes(typeof(World).Assembly.Location)));
            var version = binding.GetType(typeof(Library).FullName).GetProperty("Version");
            Assert.Contains(".", (string)version.GetValue(null));

            // A game may still set a resolver of its own. This one only watches.
            var asked = new HashSet<string>();
            NativeLibrary.SetDllImportResolver(binding, (name, importer, path) =>
            {
                asked.Add(name);
                return IntPtr.Zero;
            });
            foreach (string import in new[] { "rtk_enet_defaults", "rtk_secure_defaults" })
            {
                binding.GetType(typeof(Native).FullName).GetMethod(import).Invoke(null, null);
            }
            Assert.True(asked.IsSupersetOf(new[] { "retick-enet", "retick-secure" }),
                "the transports were looked for too");
            context.Unload();
            return new WeakReference(context, trackResurrection: true);
        }
#endif

        private static void FinalizeHere(NativeObject forgotten)
        {
            typeof(Handle)
                .GetMethod("Dispose", BindingFlags.Instance | BindingFlags.NonPublic)
                .Invoke(forgotten.Owner, new object[] { false });
            GC.SuppressFinalize(forgotten.Owner);
            Assert.True(forgotten.Owner.IsClosed, "the finalizer released it");
        }
    }
}
