using System;

namespace Retick
{
    /// <summary>A call failed, and has changed nothing.</summary>
    public sealed class RetickException : Exception
    {
        internal RetickException(Status status, string message = null, int line = 0)
            : base(message ?? status.Message())
        {
            Status = status;
            Line = line;
        }

        /// <summary>The cause.</summary>
        public Status Status { get; }

        /// <summary>The line of a scene, from 1, or 0 where the data has no lines.</summary>
        public int Line { get; }
    }
}
