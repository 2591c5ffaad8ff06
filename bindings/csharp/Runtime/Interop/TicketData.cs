using System;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    internal partial struct TicketData
    {
        public static implicit operator TicketData(Guid ticket) =>
            MemoryMarshal.Read<TicketData>(ticket.ToByteArray());

        public static implicit operator Guid(TicketData ticket) =>
            new Guid(Interop.Bytes.Of(ref ticket));
    }
}
