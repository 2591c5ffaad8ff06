using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// A world described in text (docs/scenes.md). It never changes, and makes any number of
    /// worlds.
    /// </summary>
    public sealed class Scene : NativeObject
    {
        private static readonly IntPtr FindFilePointer =
            Callback.Pointer((FindFileCallback)FindFile);

        private Scene(Status status, ref Error error, IntPtr scene)
        {
            Adopt(status, ref error, scene, Native.rtk_scene_destroy);
            IntPtr first = Native.rtk_scene_items(Handle, out int count);
            var items = new SceneItem[count];
            for (int i = 0; i < count; i++)
            {
                items[i] = new SceneItem(this, first + i * Bytes.SizeOf<SceneItemData>());
            }
            Items = Array.AsReadOnly(items);
        }

        /// <summary>Every item, in file order.</summary>
        public IReadOnlyList<SceneItem> Items { get; }

        /// <summary>Reads a file.</summary>
        /// <exception cref="RetickException">Its message names the line and the cause.</exception>
        public static Scene Load(string path)
        {
            Error error = default(Error);
            Status status = Native.rtk_scene_load(
                Bytes.Utf8(path, nameof(path)), IntPtr.Zero, out IntPtr scene, ref error);
            return new Scene(status, ref error, scene);
        }

        /// <summary>Reads text. <paramref name="name"/> stands for the file in messages.</summary>
        /// <exception cref="RetickException">Its message names the line and the cause.</exception>
        public static Scene Parse(string text, string name = "scene")
        {
            Error error = default(Error);
            byte[] utf8 = Bytes.Utf8(text, nameof(text));
            Status status = Native.rtk_scene_parse(ref utf8[0], (IntPtr)(utf8.Length - 1),
                Bytes.Utf8(name, nameof(name)), IntPtr.Zero, out IntPtr scene, ref error);
            return new Scene(status, ref error, scene);
        }

        /// <summary>
        /// Reads text that names baked files. <paramref name="readFile"/> gives the bytes of each
        /// path, so that they can come from the game's own assets.
        /// </summary>
        /// <exception cref="RetickException">Its message names the line and the cause.</exception>
        public static Scene Parse(string text, string name, Func<string, byte[]> readFile)
        {
            Error error = default(Error);
            byte[] utf8 = Bytes.Utf8(text, nameof(text));
            byte[] file = Bytes.Utf8(name, nameof(name));
            GCHandle user =
                GCHandle.Alloc(readFile ?? throw new ArgumentNullException(nameof(readFile)));
            var files = new SceneFiles { Find = FindFilePointer, User = GCHandle.ToIntPtr(user) };
            Status status = Native.rtk_scene_parse_with_files(ref utf8[0],
                (IntPtr)(utf8.Length - 1), file, files, IntPtr.Zero, out IntPtr scene, ref error);
            user.Free();
            return new Scene(status, ref error, scene);
        }

        /// <summary>The scene's baked geometry of that name, to dispose; or null.</summary>
        public Baked FindBaked(ContentName name) =>
            Baked.Share(Native.rtk_scene_find_baked(Handle, name), Handle);

        /// <summary>The item of that name, in any case, or null.</summary>
        public SceneItem Find(string name) => Items.FirstOrDefault(item =>
            item.Name != "" && item.Name.Equals(name, StringComparison.OrdinalIgnoreCase));

        /// <summary>
        /// Adds the bodies and joints to a world, all or none. Returns what was added to each
        /// item's id.
        /// </summary>
        public ulong AddTo(World world) =>
            Native.rtk_scene_fill(Handle, Of(world, nameof(world)), out ulong offset).Then(offset);

        [MonoPInvokeCallback(typeof(FindFileCallback))]
        private static Status FindFile(IntPtr user, IntPtr path, IntPtr baked, IntPtr error)
        {
            try
            {
                Span<byte> bytes = Callback.Target<Func<string, byte[]>>(user)(Bytes.Text(path));
                return bytes.IsEmpty ? Status.NotFound : Native.rtk_baked_load(
                    ref bytes[0], (IntPtr)bytes.Length, IntPtr.Zero,
                    out Bytes.At<IntPtr>(baked), ref Bytes.At<Error>(error));
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
                return Status.IoFailed;
            }
        }
    }
}
