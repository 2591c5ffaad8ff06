using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Retick.Interop;

namespace Retick.Tests
{
    /// <summary>The public C headers, and the names in them of the binding's types.</summary>
    internal static class Headers
    {
        public const BindingFlags AllFields =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly string[] Folders = Array.ConvertAll(
            new[] { "fixed", "engine", "rollback", "net" }, folder => $"{folder}/include");

        private static readonly string[] Files =
            Folders.SelectMany(folder => Directory.GetFiles($"{folder}/retick")).ToArray();

        // Without comments, and without the padding that pointers have on 32-bit platforms.
        private static readonly string Text = Regex.Replace(
            string.Concat(Files.Select(File.ReadAllText)),
            @"(?s)/\*.*?\*/|#if UINTPTR_MAX.*?#endif", "");

        // The others are "rtk_" and the name in snake case, without a last word "Data".
        private static readonly Dictionary<Type, string> Renamed = new Dictionary<Type, string>
        {
            [typeof(Fix16)] = "fix16_t",
            [typeof(Flag)] = "bool",
            [typeof(SeatSet)] = "rtk_seats",
            [typeof(Pose3)] = "rtk_pose",
            [typeof(Ray3)] = "rtk_ray",
            [typeof(RandomStream)] = "rtk_random",
            [typeof(DecimalText)] = "rtk_decimal",
            [typeof(PhysicsEvent)] = "rtk_event",
            [typeof(PhysicsEventKind)] = "rtk_event_kind",
            [typeof(LimitDef)] = "rtk_joint_limit",
            [typeof(MotorDef)] = "rtk_joint_motor",
            [typeof(SpringDef)] = "rtk_joint_spring",
            [typeof(AxisDef)] = "rtk_joint_axis",
            [typeof(JointAxis)] = "rtk_axis",
            [typeof(BoneDef)] = "rtk_bone",
            [typeof(RagdollId)] = "rtk_ragdoll",
            [typeof(SceneItemKind)] = "rtk_scene_kind",
            [typeof(SurfaceMaterial)] = "rtk_material",
            [typeof(GameDef)] = "rtk_game",
            [typeof(RecordingHeader)] = "rtk_recording_info",
            [typeof(TransportTable)] = "rtk_transport",
            [typeof(UdpTraffic)] = "rtk_enet_traffic",
        };

        public static IEnumerable<Type> Types => typeof(World).Assembly.GetTypes();

        public static MethodInfo[] Imports => Types
            .SelectMany(type => type.GetMethods(AllFields | BindingFlags.Static))
            .Where(method => (method.Attributes & MethodAttributes.PinvokeImpl) != 0)
            .ToArray();

        public static string NameOf(Type type) => Renamed.TryGetValue(type, out string name)
            ? name
            : "rtk_" + FieldTable.SnakeCase(Regex.Replace(type.Name, "Data$", ""));

        /// <summary>What stands between the braces of a struct or an enum, or null.</summary>
        public static string BodyOf(string name)
        {
            Match found = Regex.Match(Text, $@"typedef (?:struct|enum) {name} {{([^}}]*)}}");
            return found.Success ? found.Groups[1].Value : null;
        }

        public static string[] Names(string pattern, string text = null) => Regex
            .Matches(text ?? Text, pattern).Cast<Match>()
            .Select(each => each.Groups[1].Value).ToArray();

        /// <summary>The type of the result, then those of the parameters.</summary>
        public static string[] Signature(string declarator, string text = null)
        {
            const string start = @"(?:RTK_API|typedef|;(?!\s+(?:RTK_API|typedef)))\s+";
            Match found = Regex.Match(text ?? Text,
                $@"{start}([\w ]+[ *]){Regex.Escape(declarator)}\(([^;]*)\);");
            Assert.True(found.Success, $"the headers declare {declarator}");
            return found.Groups[2].Value.Split(',')
                .Where(parameter => parameter != "void")
                .Select(parameter => Regex.Replace(parameter, @"\w+$", ""))
                .Prepend(found.Groups[1].Value)
                .Select(type => type.Trim())
                .ToArray();
        }

        /// <summary>Has the C compiler check that each expression is true.</summary>
        public static void Prove(string name, IEnumerable<string> claims)
        {
            string path = $"{Tool.Scratch}/{name}.c";
            string[] checks =
                claims.Select(claim => $"_Static_assert({claim}, \"{claim}\");").ToArray();
            Assert.True(checks.Length > 0, "there is something to prove");
            File.WriteAllLines(path,
                Files.Select(file => $"#include <retick/{Path.GetFileName(file)}>").Concat(checks));
            Tool.Run("cc", $"-fsyntax-only -I{string.Join(" -I", Folders)} {path}");
        }
    }
}
