using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    /// <summary>How a type of a game's state or input lies in memory.</summary>
    /// <remarks>
    /// It is worked out here because Marshal's offsets are those of a marshalled copy, in which a
    /// bool has four bytes.
    /// </remarks>
    internal sealed class Layout
    {
        // 8, or 4 on 32-bit x86 outside Windows.
        private static readonly int LongAlignment = Bytes.SizeOf<ByteAndLong>() - sizeof(long);

        private static readonly Dictionary<Type, Layout> Known = new Dictionary<Type, Layout>
        {
            [typeof(bool)] = Numbers(FieldKind.Bool, 1),
            [typeof(byte)] = Numbers(FieldKind.U8, 1),
            [typeof(sbyte)] = Numbers(FieldKind.I8, 1),
            [typeof(char)] = Numbers(FieldKind.U16, 2),
            [typeof(ushort)] = Numbers(FieldKind.U16, 2),
            [typeof(short)] = Numbers(FieldKind.I16, 2),
            [typeof(uint)] = Numbers(FieldKind.U32, 4),
            [typeof(int)] = Numbers(FieldKind.I32, 4),
            [typeof(ulong)] = Numbers(FieldKind.U64, 8),
            [typeof(long)] = Numbers(FieldKind.I64, 8),
            [typeof(Id)] = Numbers(FieldKind.Id, 8),
            [typeof(Fix16)] = Numbers(FieldKind.Fix16, 4),
            [typeof(Wide)] = Numbers(FieldKind.Wide, 8),
            [typeof(Vec3)] = Numbers(FieldKind.Vec3, 4, 3),
            [typeof(Wide3)] = Numbers(FieldKind.Wide3, 8, 3),
            [typeof(Fine3)] = Numbers(FieldKind.Fine3, 8, 3),
            [typeof(Quat)] = Numbers(FieldKind.Quat, 4, 4),
            [typeof(FineQuat)] = Numbers(FieldKind.FineQuat, 4, 4),
        };

        private Layout(FieldKind kind, int size, int alignment)
        {
            Kind = kind;
            Size = size;
            Alignment = alignment;
        }

        public FieldKind Kind { get; }

        public int Size { get; private set; }

        public int Alignment { get; private set; }

        /// <summary>Of a struct.</summary>
        public List<Member> Members { get; } = new List<Member>();

        /// <summary>Of an array, and else null.</summary>
        public Layout Element { get; private set; }

        private Type Type { get; set; }

        /// <summary><paramref name="path"/> names the place of the type in messages.</summary>
        public static Layout Of(Type type, string path)
        {
            type = type.IsEnum ? Enum.GetUnderlyingType(type) : type;
            if (Known.TryGetValue(type, out Layout known))
            {
                return known;
            }
            if (!type.IsValueType || type.IsPrimitive || type == typeof(decimal))
            {
                throw Refuse(path, $"is a {type.Name}, which cannot be rolled back with the same " +
                    "bits everywhere. Use integers, fixed-point numbers, and structs of them");
            }
            if (!type.IsLayoutSequential)
            {
                throw Refuse(path, "must have sequential layout");
            }
            Layout layout = OfStruct(type, path);
            bool isArray = type.IsDefined(typeof(FieldArrayAttribute), false);
            return isArray ? layout.AsArray(path) : layout;
        }

        public static RetickException Refuse(string path, string cause) =>
            new RetickException(Status.BadFields, $"{path} {cause}.");

        private static Layout Numbers(FieldKind kind, int width, int count = 1) =>
            new Layout(kind, width * count, Math.Min(width, LongAlignment));

        private static Layout ArrayOf(Layout element, int size) =>
            new Layout(element.Kind, size, element.Alignment) { Element = element };

        private static int RoundUp(int size, int step) => (size + step - 1) / step * step;

        private static Layout OfStruct(Type type, string path)
        {
            const BindingFlags all =
                BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            var layout = new Layout(FieldKind.Struct, 0, 1) { Type = type };
            int pack = type.StructLayoutAttribute?.Pack ?? 0;
            foreach (FieldInfo field in type.GetFields(all).OrderBy(each => each.MetadataToken))
            {
                Layout inner = OfField(field, $"{path}.{field.Name}");
                int alignment = pack > 0 ? Math.Min(pack, inner.Alignment) : inner.Alignment;
                int offset = RoundUp(layout.Size, alignment);
                layout.Members.Add(new Member(field, offset, inner));
                layout.Size = offset + inner.Size;
                layout.Alignment = Math.Max(layout.Alignment, alignment);
            }
            layout.Size = Math.Max(RoundUp(layout.Size, layout.Alignment), 1);
            return layout;
        }

        private static Layout OfField(FieldInfo field, string path)
        {
            var buffer = field.GetCustomAttribute<FixedBufferAttribute>();
            if (buffer == null)
            {
                return Of(field.FieldType, path);
            }
            Layout element = Of(buffer.ElementType, path);
            return ArrayOf(element, element.Size * buffer.Length);
        }

        // An array of arrays is one array.
        private Layout AsArray(string path)
        {
            List<Layout> elements = Members.ConvertAll(each => each.Layout.Element ?? each.Layout);
            if (elements.Count == 0 ||
                elements.Exists(
                    each => each.Kind != elements[0].Kind || each.Type != elements[0].Type))
            {
                throw Refuse(path, "is a [FieldArray], so its fields must all be of one type");
            }
            return ArrayOf(elements[0], Size);
        }

        public sealed class Member
        {
            public Member(FieldInfo field, int offset, Layout layout)
            {
                Field = field;
                Offset = offset;
                Layout = layout;
            }

            public FieldInfo Field { get; }

            public int Offset { get; }

            public Layout Layout { get; }
        }

        [StructLayout(LayoutKind.Sequential)]
        private struct ByteAndLong
        {
            private byte first;
            private long second;
        }
    }
}
