using System;

namespace Retick
{
    /// <summary>Names a body or a joint. It may be kept in the game's state, and sent.</summary>
    public readonly struct Id : IEquatable<Id>
    {
        /// <summary>
        /// The top 16 bits are the creator, and the rest is that creator's counter.
        /// </summary>
        public readonly ulong Value;

        /// <summary>The id with these bits.</summary>
        public Id(ulong value)
        {
            Value = value;
        }

        /// <summary>Names nothing.</summary>
        public static Id None => default(Id);

        /// <summary>Compares two ids.</summary>
        public static bool operator ==(Id a, Id b) => a.Value == b.Value;

        /// <summary>Compares two ids.</summary>
        public static bool operator !=(Id a, Id b) => a.Value != b.Value;

        /// <inheritdoc/>
        public bool Equals(Id other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Id && this == (Id)obj;

        /// <inheritdoc/>
        public override int GetHashCode() => Value.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Value.ToString();
    }
}
