using System.Runtime.InteropServices;

namespace Retick.Interop
{
    // retick/vehicle.h.
    internal static partial class Native
    {
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Wheel rtk_wheel_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern VehicleSettings rtk_vehicle_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_car_wheels(Vec3 halfExtents, ref Wheel wheels);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_attach(
            Handle world, ulong id, ref VehicleSettings settings, ref Wheel wheels, int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_detach(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_vehicle_wheel_count(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_get_settings(
            Handle world, ulong id, out VehicleSettings settings);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_get_wheel(
            Handle world, ulong id, int index, out Wheel wheel);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_set_controls(
            Handle world, ulong id, ref VehicleControls controls);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_get_controls(
            Handle world, ulong id, out VehicleControls controls);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_get_wheel_state(
            Handle world, ulong id, int index, out WheelState state);
    }
}
