using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Retick.Interop
{
    /// <summary>C's tables for a struct. Each type's are made once, and kept for ever.</summary>
    internal sealed class FieldTable
    {
        private static readonly Dictionary<Type, FieldTable> Made =
            new Dictionary<Type, FieldTable>();

        private FieldTable(Type type, int size)
        {
            Layout layout = Layout.Of(type, type.Name);
            if (layout.Kind != FieldKind.Struct || layout.Element != null)
            {
                All = Table(new List<Field> { Describe("value", 0, layout) }, size);
            }
            else if (layout.Members.Count > 0)
            {
                All = Table(layout, _ => true);
                Kept = layout.Members.Exists(IsKept) ? Table(layout, IsKept) : IntPtr.Zero;
                Shared = SharedTable(layout);
            }
            if (layout.Size != size)
            {
                throw Layout.Refuse(
                    type.Name, $"has {size} bytes, but its fields make {layout.Size}");
            }
            Error error = default(Error);
            error.Check(Native.rtk_fields_check(All, ref error));
        }

        /// <summary>Null for a struct without fields.</summary>
        public IntPtr All { get; }

        /// <summary>Null if nothing is kept.</summary>
        public IntPtr Kept { get; }

        /// <summary>Null if no field says whether it is shared.</summary>
        public IntPtr Shared { get; }

        public static FieldTable Of<T>() where T : struct
        {
            lock (Made)
            {
                if (!Made.TryGetValue(typeof(T), out FieldTable table))
                {
                    // First, for a better message than a span has about a reference.
                    Layout.Of(typeof(T), typeof(T).Name);
                    table = new FieldTable(typeof(T), Bytes.SizeOf<T>());
                    Made.Add(typeof(T), table);
                }
                return table;
            }
        }

        /// <summary>"driver_count" for the field or automatic property DriverCount.</summary>
        public static string SnakeCase(string name)
        {
            var snake = new StringBuilder();
            name = name.StartsWith("<", StringComparison.Ordinal) ? name.Split('<', '>')[1] : name;
            for (int i = 0; i < name.Length; i++)
            {
                bool startsWord = i > 0 && char.IsUpper(name[i]) && name[i - 1] != '_';
                snake.Append(startsWord ? "_" : "").Append(char.ToLowerInvariant(name[i]));
            }
            return snake.ToString();
        }

        private static bool IsKept(Layout.Member member) =>
            member.Field.IsDefined(typeof(KeptAttribute), false);

        private static bool IsShared(Layout.Member member) =>
            member.Field.IsDefined(typeof(SharedAttribute), false);

        private static bool IsSecret(Layout.Member member) =>
            member.Field.IsDefined(typeof(NotSharedAttribute), false);

        private static IntPtr SharedTable(Layout layout)
        {
            bool listsShared = layout.Members.Exists(IsShared);
            return listsShared || layout.Members.Exists(IsSecret)
                ? Table(layout, member => !IsSecret(member) && (IsShared(member) || !listsShared))
                : IntPtr.Zero;
        }

        private static IntPtr Table(Layout layout, Predicate<Layout.Member> wanted)
        {
            var fields = new List<Field>();
            foreach (Layout.Member member in layout.Members.FindAll(wanted))
            {
                string name = SnakeCase(member.Field.Name);
                if (member.Field.FieldType == typeof(Pose3))
                {
                    // As a C game lists a pose.
                    foreach (Layout.Member part in member.Layout.Members)
                    {
                        string path = $"{name}.{SnakeCase(part.Field.Name)}";
                        fields.Add(Describe(path, member.Offset + part.Offset, part.Layout));
                    }
                }
                else
                {
                    fields.Add(Describe(name, member.Offset, member.Layout));
                }
            }
            return Table(fields, layout.Size);
        }

        private static IntPtr Table(List<Field> fields, int size)
        {
            IntPtr items = Bytes.ToNative(MemoryMarshal.AsBytes(new Span<Field>(fields.ToArray())));
            var table = new Fields { Items = items, Count = fields.Count, Size = size };
            return Bytes.ToNative(Bytes.Of(ref table));
        }

        private static Field Describe(string name, int offset, Layout layout)
        {
            Layout element = layout.Element ?? layout;
            return new Field
            {
                Name = Bytes.ToNative(Bytes.Utf8(name, nameof(name))),
                Nested = element.Kind == FieldKind.Struct ? Table(element, _ => true) : IntPtr.Zero,
                Kind = element.Kind,
                Offset = offset,
                Size = element.Size,
                Length = layout.Element == null ? 0 : layout.Size / element.Size,
            };
        }
    }
}
