using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick.Tests
{
    /// <summary>The rules of IL2CPP, which can make no code at run time.</summary>
    internal static class AheadOfTimeTests
    {
        public static void EveryCallbackIsStaticMarkedAndNotGeneric()
        {
            foreach (Delegate callback in Callbacks())
            {
                MethodInfo method = callback.Method;
                Assert.True(method.IsStatic && callback.Target == null, $"{method} is static");
                Assert.True(!method.IsGenericMethod && !method.DeclaringType.IsGenericType,
                    $"{method} is not generic");
                Assert.Equal(callback.GetType(),
                    method.GetCustomAttribute<MonoPInvokeCallbackAttribute>()?.Type);
                Assert.Equal(CallingConvention.Cdecl, callback.GetType()
                    .GetCustomAttribute<UnmanagedFunctionPointerAttribute>().CallingConvention);
            }
        }

        public static void EveryCallbackCatchesAllFromItsStart()
        {
            foreach (MethodInfo method in Callbacks().Select(callback => callback.Method))
            {
                Assert.True(method.GetMethodBody().ExceptionHandlingClauses.Any(clause =>
                    clause.Flags == ExceptionHandlingClauseOptions.Clause &&
                    clause.CatchType == typeof(Exception) && clause.TryOffset <= 2),
                    $"{method} starts with a try that catches every exception");
            }
        }

        public static void NothingThatCrossesNeedsMarshalling()
        {
            IEnumerable<MethodInfo> callbacks = Callbacks().Select(callback => callback.Method);
            foreach (MethodInfo method in Headers.Imports.Concat(callbacks))
            {
                Assert.True(IsBlittable(method.ReturnType), $"the result of {method} is blittable");
                foreach (Type type in method.GetParameters().Select(each => each.ParameterType))
                {
                    Assert.True(
                        type == typeof(Handle) || IsBlittable(type.GetElementType() ?? type),
                        $"{type} in {method} is blittable");
                }
            }
        }

        public static void NoCodeIsMadeAtRunTime()
        {
            string image = System.Text.Encoding.ASCII.GetString(
                System.IO.File.ReadAllBytes(typeof(World).Assembly.Location));
            Assert.Contains("GetFunctionPointerForDelegate", image);
            foreach (string name in new[] { "Reflection.Emit", "Linq.Expressions", "MakeGeneric" })
            {
                Assert.True(!image.Contains(name), $"the binding does not use {name}");
            }
        }

        public static void PlatformsThatLinkStaticallyImportFromThemselves()
        {
            foreach (string platform in new[] { "UNITY_IOS", "UNITY_WEBGL" })
            {
                MethodInfo[] imports = Assembly
                    .LoadFile(System.IO.Path.GetFullPath($"{Tool.Scratch}/Retick.{platform}.dll"))
                    .GetType(typeof(Native).FullName)
                    .GetMethods(BindingFlags.Public | BindingFlags.Static);
                Assert.Equal("__Internal", string.Join(" ", imports
                    .Select(import => import.GetCustomAttribute<DllImportAttribute>().Value)
                    .Distinct()));
                Assert.Equal(
                    platform == "UNITY_IOS", imports.Any(each => each.Name == "rtk_enet_dial"));
            }
        }

        // All that C can be given a pointer to, which is all that bears the mark.
        private static List<Delegate> Callbacks()
        {
            foreach (Type type in Headers.Types.Where(each => !each.ContainsGenericParameters))
            {
                RuntimeHelpers.RunClassConstructor(type.TypeHandle);
            }
            var roots = (List<Delegate>)typeof(Callback)
                .GetField("Roots", BindingFlags.Static | BindingFlags.NonPublic).GetValue(null);
            Assert.True(roots.Count > 0, "there are callbacks");
            Assert.Equal(roots.Count, Headers.Types
                .SelectMany(type => type.GetMethods(Headers.AllFields | BindingFlags.Static))
                .Count(method => method.IsDefined(typeof(MonoPInvokeCallbackAttribute), false)));
            return roots;
        }

        private static bool IsBlittable(Type type) => type.IsPrimitive
            ? type != typeof(bool) && type != typeof(char)
            : type.IsValueType && !type.IsGenericType &&
                type.GetFields(Headers.AllFields).All(field => IsBlittable(field.FieldType));
    }
}
