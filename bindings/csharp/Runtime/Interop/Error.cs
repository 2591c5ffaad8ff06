using System.Runtime.InteropServices;

namespace Retick.Interop
{
    /// <summary>The particulars of a failure to read text or stored data.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Error
    {
        public const int Capacity = 512;

        private Status status;
        private int line;
        private fixed byte message[Capacity];
        private Room2 reserved;

        public void Check(Status result)
        {
            if (result != Status.Ok && result == status)
            {
                fixed (byte* text = message)
                {
                    throw new RetickException(result, Bytes.Text(text), line);
                }
            }
            result.Check();
        }
    }
}
