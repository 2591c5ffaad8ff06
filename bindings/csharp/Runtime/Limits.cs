namespace Retick
{
    /// <summary>The limits that a game is likely to meet. docs/limits.md has them all.</summary>
    public static class Limits
    {
        /// <summary>Seats in a match.</summary>
        public const int MaxSeats = 64;

        /// <summary>Shapes on one body.</summary>
        public const int MaxShapes = 256;

        /// <summary>Vertices of a hull.</summary>
        public const int MaxHullVertices = 64;

        /// <summary>Triangles on the surface of a hull.</summary>
        public const int MaxHullTriangles = 124;

        /// <summary>Bones in a ragdoll.</summary>
        public const int MaxBones = 128;

        /// <summary>Metres from the origin, on each axis.</summary>
        public const int WorldExtent = 32000;

        /// <summary>Metres per second, on each axis.</summary>
        public const int MaxSpeed = 240;

        /// <summary>Bytes in a command.</summary>
        public const int MaxCommandSize = 256;

        /// <summary>Bytes in a message between host and client.</summary>
        public const int MaxMessageSize = 512;

        /// <summary>Bytes that a joiner sends to the host's game.</summary>
        public const int MaxJoinPayloadSize = 1024;

        /// <summary>Bytes that a transport must carry whole.</summary>
        public const int TransportMessageLimit = 1200;

        /// <summary>Bytes that tell a transport how to reach one machine.</summary>
        public const int MaxHostContactSize = 512;
    }
}
