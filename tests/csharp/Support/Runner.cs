using System;
using System.Linq;
using System.Reflection;

namespace Retick.Tests
{
    /// <summary>
    /// Runs each public static method of each class whose name ends in "Tests", or with arguments
    /// only those whose names contain one.
    /// </summary>
    internal static class Runner
    {
        private static int Main(string[] wanted)
        {
            MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => wanted.Length == 0 || wanted.Any(NameOf(test).Contains))
                .OrderBy(NameOf, StringComparer.Ordinal)
                .ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} passed, {tests.Length - passed} failed");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }

        private static string NameOf(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"ok    {NameOf(test)}");
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAIL  {NameOf(test)}\n{failure.InnerException}");
                return false;
            }
        }
    }
}
