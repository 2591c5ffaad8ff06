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

        // The others are "rtk_" and the name in snake case.
        private static readonly Dictionary<string, string> Renamed = File
            .ReadLines("bindings/generator/csharp_names.txt")
            .Concat(new[] { "fix16_t Fix16", "bool Flag", "rtk_seats SeatSet" })
            .Select(line => line.Split(' '))
            .ToDictionary(words => words.Last(), words => words.First());

        public static IEnumerable<Type> Types => typeof(World).Assembly.GetTypes();

        public static MethodInfo[] Imports => Types
            .SelectMany(type => type.GetMethods(AllFields | BindingFlags.Static))
            .Where(method => (method.Attributes & MethodAttributes.PinvokeImpl) != 0)
            .ToArray();

        public static string NameOf(Type type) => Renamed.TryGetValue(type.Name, out string name)
            ? name
            : "rtk_" + FieldTable.SnakeCase(type.Name);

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
        public static string[] Signature(string function)
        {
            Match found = Regex.Match(Text, $@"RTK_API\s+([\w ]+[ *]){function}\(([^;]*)\);");
            Assert.True(found.Success, $"the headers declare {function}");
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
