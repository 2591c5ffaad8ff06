using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// How one host or one client reaches other machines. For a transport of your own, derive from
    /// <see cref="CustomTransport"/>.
    /// </summary>
    public class Transport : NativeObject
    {
        internal Transport()
        {
        }

        internal Transport(Status status, TransportTable table, params Handle[] parents) =>
            Adopt(status, table, parents);

        /// <summary>
        /// The functions for another C object to call. They lack <c>destroy</c>, since a C wrapper
        /// would take over the transport, and here its own handle keeps it.
        /// </summary>
        internal TransportTable Table
        {
            get
            {
                TransportTable table = Bytes.At<TransportTable>(Handle.Pointer);
                table.Destroy = IntPtr.Zero;
                return table;
            }
        }

        internal static TransportTable TableOf(Transport inner) =>
            (inner ?? throw new ArgumentNullException(nameof(inner))).Table;

        internal void Adopt(Status status, TransportTable table, params Handle[] parents) =>
            Adopt(status, Owner.Keep(Bytes.Of(ref table)), Native.rtk_transport_destroy, parents);
    }

    /// <summary>What a transport promises of a message.</summary>
    public enum Channel
    {
        /// <summary>It may be lost, reordered or duplicated.</summary>
        Unreliable,

        /// <summary>It arrives exactly once, and in order.</summary>
        Reliable,
    }
}
