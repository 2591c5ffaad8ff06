using System.Runtime.InteropServices;

namespace Retick.Interop
{
    /// <summary>
    /// The C functions, which `./dev bindings` declares in Generated/. Every parameter is
    /// blittable, so no call copies or allocates. A number goes by value as a primitive, since some
    /// platforms pass a struct of one number otherwise.
    /// </summary>
    internal static partial class Native
    {
#if RETICK_STATIC || !UNITY_EDITOR && (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL)
        private const string Core = "__Internal";
        private const string Enet = "__Internal";
        private const string Secure = "__Internal";
#else
        private const string Core = "retick";
        private const string Enet = "retick-enet";
        private const string Secure = "retick-secure";
#endif
        private const string WebRtc = "retick-webrtc"; // never linked statically

        private const CallingConvention Cdecl = CallingConvention.Cdecl;
    }
}
