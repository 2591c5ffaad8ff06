#if !RETICK_NO_SODIUM && (!UNITY_WEBGL || UNITY_EDITOR)
using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// Admission and encryption around any other transport, which you still dispose.
    /// </summary>
    public sealed class SecureTransport : Transport
    {
        /// <summary>The length of a host's identity.</summary>
        public const int IdentitySize = 32;

        private SecureTransport(Status status, TransportTable table, Transport inner, string key)
            : base(status, table, inner.Handle)
        {
            JoinKey = key;
        }

        /// <summary>
        /// 64 characters with which anyone can join, and nobody can pose as the host.
        /// </summary>
        public string JoinKey { get; }

        /// <summary>
        /// The key by which others join this machine, as a host or as a client that has taken over.
        /// </summary>
        public string GetOwnKey()
        {
            Native.rtk_secure_get_key(Handle, out JoinKey key).Check();
            return TextOf(key);
        }

        /// <summary>
        /// A host's end, which admits only the holders of its <see cref="JoinKey"/>.
        /// </summary>
        /// <param name="inner">The transport to wrap.</param>
        /// <param name="identity">Secret random bytes, for a key that outlives a restart.</param>
        /// <param name="maxConnections">Handshakes included (256).</param>
        public static unsafe SecureTransport Host(
            Transport inner, byte[] identity = null, int? maxConnections = null)
        {
            if (identity != null && identity.Length != IdentitySize)
            {
                throw new ArgumentException($"It must be {IdentitySize} bytes.", nameof(identity));
            }
            TransportTable table = TableOf(inner);
            SecureDef def = Native.rtk_secure_defaults();
            def.MaxConnections = maxConnections ?? def.MaxConnections;
            fixed (byte* secret = identity)
            {
                def.Identity = (IntPtr)secret;
                Native.rtk_secure_host(ref def, ref table, out JoinKey key).Check();
                return new SecureTransport(Status.Ok, table, inner, TextOf(key));
            }
        }

        /// <summary>
        /// A client's end. The key of another match closes the client with
        /// <see cref="Status.WrongKey"/>.
        /// </summary>
        public static SecureTransport Join(Transport inner, string key)
        {
            TransportTable table = TableOf(inner);
            SecureDef def = Native.rtk_secure_defaults();
            Status status =
                Native.rtk_secure_join(ref def, Bytes.Utf8(key, nameof(key)), ref table);
            return new SecureTransport(status, table, inner, key.Trim());
        }

        private static unsafe string TextOf(JoinKey key) => Bytes.Text(key.Text);
    }
}
#endif
