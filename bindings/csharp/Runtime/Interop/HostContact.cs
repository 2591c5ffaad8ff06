using System;

namespace Retick.Interop
{
    internal unsafe partial struct HostContact
    {
        /// <summary>The bytes in use, or none for a null pointer.</summary>
        public static ReadOnlySpan<byte> Read(IntPtr address)
        {
            var contact = (HostContact*)address;
            return contact == null
                ? default(ReadOnlySpan<byte>)
                : new ReadOnlySpan<byte>(contact->Bytes, contact->Size);
        }

        /// <summary>Null leaves it as it is.</summary>
        public static void Write(IntPtr address, byte[] bytes)
        {
            if (bytes != null)
            {
                var contact = (HostContact*)address;
                new ReadOnlySpan<byte>(bytes).CopyTo(
                    new Span<byte>(contact->Bytes, Limits.MaxHostContactSize));
                contact->Size = bytes.Length;
            }
        }
    }
}
