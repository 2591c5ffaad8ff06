using System;
using System.Collections.Generic;

namespace Retick.Tests
{
    internal static class Assert
    {
        public static void True(bool condition, string claim)
        {
            if (!condition)
            {
                throw new Exception($"It is not true that {claim}");
            }
        }

        public static void Equal<T>(T expected, T actual) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"{actual} is {expected}");

        public static void Near(double expected, Wide actual, double tolerance) => True(
            Math.Abs((double)actual - expected) <= tolerance,
            $"{actual} is within {tolerance} of {expected}");

        public static void Contains(string part, string text) =>
            True(text != null && text.Contains(part), $"\"{text}\" contains \"{part}\"");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new Exception($"No {typeof(T).Name} was thrown");
        }

        public static RetickException Fails(Status status, Action action)
        {
            RetickException exception = Throws<RetickException>(action);
            Equal(status, exception.Status);
            return exception;
        }
    }
}
