using System;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    // The headers of retick/net.h, and the two transports that are libraries of their own.
    internal static partial class Native
    {
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern HostDef rtk_host_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_create(ref HostDef def, out IntPtr host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_host_destroy(IntPtr host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_join(
            Handle host, ref ClientDef def, out IntPtr client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_update(Handle host, ulong nowUs);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_host_events(Handle host, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_start(Handle host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_host_end(Handle host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_admit(Handle host, uint peer, ulong seats);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_refuse(
            Handle host, uint peer, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_kick(Handle host, uint peer);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_send_command(Handle host, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_send_message(
            Handle host, uint peer, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_replace_world(
            Handle host, Handle world, ref byte state);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_set_always_relevant(
            Handle host, ulong body, byte always);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_set_viewpoint(
            Handle host, int seat, ulong body, byte isViewpoint);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_set_view(Handle host, uint peer, int seat);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_host_timeline(Handle host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern HostInfo rtk_host_get_info(Handle host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_host_peers(Handle host, ref PeerInfo peers, int capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ClientDef rtk_client_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_create(ref ClientDef def, out IntPtr client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_client_destroy(IntPtr client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_set_join_payload(
            Handle client, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_client_leave(Handle client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_update(Handle client, ulong nowUs);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_client_events(Handle client, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_set_input(Handle client, int player, ref byte input);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_client_seat(Handle client, int player);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_send_command(
            Handle client, int player, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_send_message(
            Handle client, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_client_timeline(Handle client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ClientInfo rtk_client_get_info(Handle client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern NetStats rtk_client_get_stats(Handle client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_get_desync(Handle client, out Desync desync);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_set_input_delay(Handle client, int inputDelay);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_client_set_prediction(Handle client, byte predict);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_transport_destroy(IntPtr transport);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern SimnetDef rtk_simnet_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_create(ref SimnetDef def, out IntPtr network);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_simnet_destroy(IntPtr network);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_simnet_update(Handle network, ulong nowUs);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_set_conditions(
            Handle network, ref Conditions conditions);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_set_link(
            Handle network, Handle transport, ref Conditions conditions);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_listen(Handle network, out TransportTable transport);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_dial(Handle network, out TransportTable transport);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_wrap(Handle network, ref TransportTable transport);

#if !RETICK_NO_ENET && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern EnetDef rtk_enet_defaults();

        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern Status rtk_enet_listen(ref EnetDef def, out TransportTable transport);

        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern Status rtk_enet_dial(ref EnetDef def, out TransportTable transport);

        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern ushort rtk_enet_port(Handle transport);

        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern UdpTraffic rtk_enet_get_traffic(Handle transport);

        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern void rtk_enet_wait(Handle transport, uint timeoutMs);
#endif

#if !RETICK_NO_SODIUM && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Secure, CallingConvention = Cdecl)]
        public static extern SecureDef rtk_secure_defaults();

        [DllImport(Secure, CallingConvention = Cdecl)]
        public static extern Status rtk_secure_host(
            ref SecureDef def, ref TransportTable transport, out JoinKey key);

        [DllImport(Secure, CallingConvention = Cdecl)]
        public static extern Status rtk_secure_join(
            ref SecureDef def, byte[] key, ref TransportTable transport);
#endif
    }
}
