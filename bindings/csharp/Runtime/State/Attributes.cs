using System;

namespace Retick
{
    /// <summary>
    /// Marks a struct whose fields are all of one type as an array of them. Reports then say
    /// "scores[2]", and the struct matches an array in a C game's state.
    /// </summary>
    [AttributeUsage(AttributeTargets.Struct)]
    public sealed class FieldArrayAttribute : Attribute
    {
    }

    /// <summary>Marks a field of the state struct that survives a host's change of world.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class KeptAttribute : Attribute
    {
    }

    /// <summary>Marks a field of the state struct that state mode tells every client.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SharedAttribute : Attribute
    {
    }

    /// <summary>
    /// Marks a field of the state struct that state mode does not tell clients. If no field is
    /// marked <see cref="SharedAttribute"/>, it tells them all the others.
    /// </summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class NotSharedAttribute : Attribute
    {
    }

    /// <summary>The state or the input of a game that has none.</summary>
    public struct Nothing
    {
    }
}
