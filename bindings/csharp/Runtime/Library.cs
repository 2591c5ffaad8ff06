using Retick.Interop;

namespace Retick
{
    /// <summary>The C library that is running.</summary>
    public static class Library
    {
        /// <summary>Its version, such as "1.1.0".</summary>
        public static string Version => Bytes.Text(Native.rtk_version_string());

        /// <summary>Rises whenever the same inputs give other bits.</summary>
        public static int SimulationRevision => (int)Native.rtk_simulation_revision();

        /// <summary>A sentence for people that names the cause and any range.</summary>
        public static string Message(this Status status) =>
            Bytes.Text(Native.rtk_status_message(status));

        internal static void CheckVersion() =>
            Native.rtk_version_check(Native.HeaderVersion).Check();

        internal static void Check(this Status status)
        {
            if (status != Status.Ok)
            {
                throw new RetickException(status);
            }
        }

        /// <summary>What a call gave, if it did not fail.</summary>
        internal static T Then<T>(this Status status, T output)
        {
            status.Check();
            return output;
        }

        /// <summary>False for one failure that a caller expects. Any other throws.</summary>
        internal static bool Unless(this Status status, Status expected)
        {
            if (status != expected)
            {
                status.Check();
            }
            return status != expected;
        }
    }
}
