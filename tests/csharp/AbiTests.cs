using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Retick.Interop;

namespace Retick.Tests
{
    /// <summary>Turns what the binding assumes into static assertions on the C headers.</summary>
    internal static class AbiTests
    {
        private static readonly Dictionary<Type, string> Prefixes = new Dictionary<Type, string>
        {
            [typeof(Status)] = "RTK_",
            [typeof(Locks)] = "RTK_LOCK_",
            [typeof(DrawFlags)] = "RTK_DRAW_",
            [typeof(ViewFlags)] = "RTK_VIEW_",
            [typeof(BodyType)] = "RTK_BODY_",
            [typeof(HumanoidBone)] = "RTK_BONE_",
            [typeof(InputStatus)] = "RTK_INPUT_",
            [typeof(MachineFault)] = "RTK_FAULT_",
            [typeof(NetMode)] = "RTK_MODE_",
            [typeof(NetEventKind)] = "RTK_NET_",
            [typeof(TransportEventKind)] = "RTK_TRANSPORT_",
        };

        // Numbers are checked where they are members; the rest never cross.
        private static readonly Type[] NoStructsInC =
        {
            typeof(Fix16), typeof(Wide), typeof(Fine), typeof(Id), typeof(SeatSet), typeof(Flag),
            typeof(PaddedPointer), typeof(Room2), typeof(Room3), typeof(Room4),
            typeof(Body), typeof(BodyJoint), typeof(Character),
            typeof(Ragdoll), typeof(Vehicle),
            typeof(Nothing), typeof(LongQuat), typeof(NetEvent), typeof(TransportEvent),
        };

        public static void StructsHaveTheLayoutOfC() => Headers.Prove("structs", Headers.Types
            .Where(type => type.IsValueType && !type.IsEnum && !type.IsNested)
            .Where(type => !type.IsGenericType && !NoStructsInC.Contains(type))
            .SelectMany(ClaimsOfStruct));

        public static void EnumsHaveTheValuesOfC() =>
            Headers.Prove(
                "enums", Headers.Types.Where(type => type.IsEnum).SelectMany(ClaimsOfEnum));

        public static void ConstantsHaveTheValuesOfC() => Headers.Prove("constants", typeof(Limits)
            .GetFields()
            .Select(limit => $"RTK_{Shout(limit.Name)} == {limit.GetValue(null)}")
            .Concat(new[]
            {
                $"RTK_SIMULATION_REVISION == {Library.SimulationRevision}",
                $"RTK_HUMANOID_BONES == {Humanoid.BoneCount}",
                $"RTK_NO_SEAT == {Seat.None} && RTK_WHOLE_WORLD == {Seat.WholeWorld}",
                $"RTK_DELAY_AUTO == {ClientOptions.DelayAuto}",
                $"RTK_DELAY_MATCHING == {ClientOptions.DelayMatching}",
                $"RTK_SECURE_IDENTITY_SIZE == {SecureTransport.IdentitySize}",
                $"RTK_WEBRTC_IDENTITY_SIZE == {WebRtcTransport.IdentitySize}",
                $"RTK_HOLE == {Baked.Hole}",
                $"100 * RTK_PERCENT == {(int)Conditions.PartsInAll}",
                $"RTK_ONE == {Fix16.One.Raw} && RTK_HALF == {Fix16.Half.Raw}",
                $"RTK_PI == {Fix16.Pi.Raw} && RTK_HALF_PI == {Fix16.HalfPi.Raw}",
                $"RTK_TWO_PI == {Fix16.TwoPi.Raw}",
            }));

        public static void ImportsHaveTheSignaturesOfC() => Headers.Prove("imports",
            Headers.Imports.SelectMany(import => ClaimsOf(import, Headers.Signature(import.Name))));

        public static void ImportsAreExported() => Array.ForEach(Headers.Imports, Marshal.Prelink);

        public static void AFalseClaimIsCaught() => Assert.Contains("sizeof(rtk_vec3) == 16",
            Assert.Throws<Exception>(
                () => Headers.Prove("false", new[] { "sizeof(rtk_vec3) == 16" }))
                .Message);

        private static string Shout(string name) => FieldTable.SnakeCase(name).ToUpperInvariant();

        private static IEnumerable<string> ClaimsOfStruct(Type type)
        {
            string name = Headers.NameOf(type);
            FieldInfo[] fields = type.GetFields(Headers.AllFields);
            string members = Regex.Replace(Headers.BodyOf(name), @"\)\([^;]*\)", "");
            Assert.True(members.Count(";,".Contains) == fields.Length, $"{type} has every member");
            yield return $"sizeof({name}) == {Marshal.SizeOf(type)}";
            foreach (FieldInfo field in fields)
            {
                string member = FieldTable.SnakeCase(field.Name);
                yield return $"offsetof({name}, {member}) == {Marshal.OffsetOf(type, field.Name)}";
                yield return Matches($"__typeof__((({name} *)0)->{member})", field.FieldType);
            }
        }

        private static IEnumerable<string> ClaimsOfEnum(Type type)
        {
            string name = Headers.NameOf(type);
            string prefix = Prefixes.TryGetValue(type, out string known)
                ? known
                : name.Replace("_kind", "").ToUpperInvariant() + "_";
            string[] inC = Headers.Names($@"\b({prefix}\w+)\s*(?:[=,]|$)", Headers.BodyOf(name));
            Assert.Equal(string.Join(" ", inC.OrderBy(each => each)), string.Join(" ",
                Enum.GetNames(type).Select(member => prefix + Shout(member)).OrderBy(
                    each => each)));
            return Enum.GetNames(type)
                .Select(member => $"{prefix}{Shout(member)} == {(int)Enum.Parse(type, member)}");
        }

        private static IEnumerable<string> ClaimsOf(MethodInfo method, string[] signature)
        {
            Type[] types = method.GetParameters().Select(parameter => parameter.ParameterType)
                .Prepend(method.ReturnType).ToArray();
            Assert.True(types.Length == signature.Length, $"{method} has C's count of parameters");
            return signature.Zip(
                types, (inC, type) => $"/* {method.Name} */ {Matches(inC, type, isPassed: true)}");
        }

        // The claim that a C# type can stand for a C type, by value in a call or else in memory.
        private static string Matches(string inC, Type type, bool isPassed = false)
        {
            bool isPointer = inC.Last() == '*';
            if (type == typeof(void))
            {
                return $"__builtin_types_compatible_p({inC}, void)";
            }
            if (!type.IsValueType)
            {
                Assert.True(isPointer, $"{inC} is a pointer");
                bool isTyped = type.IsByRef && type.GetElementType() != typeof(byte);
                return isTyped ? Matches(inC.Remove(inC.Length - 1), type.GetElementType()) : "1";
            }
            string size = $"sizeof({inC}) == {Marshal.SizeOf(type.IsEnum ? typeof(int) : type)}";
            if (IsKnownBySize(type))
            {
                bool isWord = isPointer || inC == "size_t";
                Assert.True(!isPassed || isWord == (type == typeof(IntPtr)), $"{type} is a {inC}");
                return size;
            }
            string name = Headers.NameOf(type);
            Assert.True(!isPassed || Headers.BodyOf(name) != null, $"{name} is passed as a struct");
            return $"__builtin_types_compatible_p({inC}, {name}) && {size}";
        }

        // Numbers, fixed buffers, bits and room to grow.
        private static bool IsKnownBySize(Type type) =>
            type.IsPrimitive || type.IsNested || type.IsDefined(typeof(FlagsAttribute), false) ||
            type == typeof(PaddedPointer) || type.Name.StartsWith("Room");
    }
}
