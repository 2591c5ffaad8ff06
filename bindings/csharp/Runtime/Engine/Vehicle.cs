using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// A dynamic body on wheels. On the body +z is ahead, +y is up and +x is left. Members throw a
    /// <see cref="RetickException"/> if it does not exist.
    /// </summary>
    public readonly struct Vehicle
    {
        /// <summary>The chassis. Destroy that to remove it.</summary>
        public readonly Body Body;

        internal Vehicle(Body body)
        {
            Body = body;
        }

        /// <summary>0 unless the body exists and is a vehicle.</summary>
        public int WheelCount => Native.rtk_vehicle_wheel_count(Body.Handle, Id);

        /// <summary>Its engine, brakes and steering.</summary>
        public VehicleSettings Settings =>
            Native.rtk_vehicle_get_settings(Body.Handle, Id, out VehicleSettings found).Then(found);

        /// <summary>As they were last set.</summary>
        public VehicleControls Controls =>
            Native.rtk_vehicle_get_controls(Body.Handle, Id, out VehicleControls found).Then(found);

        private ulong Id => Body.Id.Value;

        /// <summary>They hold until they are set again.</summary>
        public void SetControls(VehicleControls controls) =>
            Native.rtk_vehicle_set_controls(Body.Handle, Id, ref controls).Check();

        /// <summary>A wheel, as it was attached.</summary>
        public Wheel GetWheel(int index) =>
            Native.rtk_vehicle_get_wheel(Body.Handle, Id, index, out Wheel wheel).Then(wheel);

        /// <summary>A wheel after the last step.</summary>
        public WheelState GetWheelState(int index) =>
            Native.rtk_vehicle_get_wheel_state(Body.Handle, Id, index, out WheelState state)
                .Then(state);

        /// <summary>Takes the wheels away, and leaves the body.</summary>
        public void Detach() => Native.rtk_vehicle_detach(Body.Handle, Id).Check();
    }

    public readonly partial struct Body
    {
        /// <summary>Makes it a vehicle, or replaces its wheels and settings.</summary>
        public Vehicle AttachWheels(Wheel[] wheels, VehicleSettings? settings = null)
        {
            VehicleSettings chosen = settings ?? VehicleSettings.Default;
            Native.rtk_vehicle_attach(
                Handle, Id.Value, ref chosen, ref wheels.AsSpan().Start(), wheels.Length).Check();
            return new Vehicle(this);
        }
    }

    public sealed partial class World
    {
        /// <summary>The vehicle of an id, whether or not it exists.</summary>
        public Vehicle GetVehicle(Id id) => new Vehicle(GetBody(id));
    }

    /// <summary>A wheel to attach. Start from <see cref="Default"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Wheel
    {
        /// <summary>Of the hub, when the spring is fully compressed.</summary>
        public Vec3 Mount;

        /// <summary>0.02 to 10 m (0.35).</summary>
        public Fix16 Radius;

        /// <summary>Of the hub, down from its mount; 0.01 to 10 m (0.3).</summary>
        public Fix16 Travel;

        /// <summary>Of the spring under an equal share of the mass; 0.1 to 20 (1.5).</summary>
        public Fix16 Hertz;

        /// <summary>0 to 4 (0.5).</summary>
        public Fix16 DampingRatio;

        /// <summary>The bar between wheels 0 and 1, 2 and 3 and so on, in springs (0.5).</summary>
        public Fix16 AntiRoll;

        /// <summary>Of the tyre, 0 to 4 (1.6).</summary>
        public Fix16 Friction;

        /// <summary>Of the tyre (0).</summary>
        public int Material;

        /// <summary>As a share of its speed, for 10 m/s²; 0.01 to 1 (0.06).</summary>
        public Fix16 Slip;

        /// <summary>Radians to the left at full lock (0).</summary>
        public Fix16 Steering;

        /// <summary>Its weight in sharing out the engine's force, 0 to 1 (1).</summary>
        public Fix16 Drive;

        private Flag handbrake;

        /// <summary>The handbrake locks it (false).</summary>
        public bool Handbrake { get => handbrake; set => handbrake = value; }

        private Room4 reserved;

        /// <summary>The values in brackets.</summary>
        public static Wheel Default => Native.rtk_wheel_defaults();

        /// <summary>The four wheels of a car whose chassis is a centred box.</summary>
        public static Wheel[] OfCar(Vec3 halfExtents)
        {
            var wheels = new Wheel[4];
            Native.rtk_car_wheels(halfExtents, ref wheels[0]);
            return wheels;
        }
    }

    /// <summary>Engine, brakes and steering. Start from <see cref="Default"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct VehicleSettings
    {
        /// <summary>At full throttle, if the tyres grip; 0 to 1,000 m/s² (7).</summary>
        public Fix16 Acceleration;

        /// <summary>At full brake, likewise (30).</summary>
        public Fix16 Braking;

        /// <summary>That the engine turns the wheels at; 0 to 240 m/s (50).</summary>
        public Fix16 TopSpeed;

        /// <summary>The same backward (12).</summary>
        public Fix16 ReverseSpeed;

        /// <summary>Full locks per second (5).</summary>
        public Fix16 SteeringRate;

        /// <summary>Of a wheel that is not driven, as a ratio to its load (0.02).</summary>
        public Fix16 RollingResistance;

        private Flag assisted;

        /// <summary>Wheels neither lock nor spin, and steering cannot spin it (true).</summary>
        public bool Assisted { get => assisted; set => assisted = value; }

        private Room4 reserved;

        /// <summary>The values in brackets.</summary>
        public static VehicleSettings Default => Native.rtk_vehicle_defaults();
    }

    /// <summary>What a vehicle's driver does.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct VehicleControls
    {
        /// <summary>-1 to 1; backward below 0.</summary>
        public Fix16 Throttle;

        /// <summary>-1 to 1; to the left above 0.</summary>
        public Fix16 Steering;

        /// <summary>0 to 1; any at all cuts the throttle.</summary>
        public Fix16 Brake;

        private Flag handbrake;

        /// <summary>Locks the wheels that have one.</summary>
        public bool Handbrake { get => handbrake; set => handbrake = value; }

        private Room2 reserved;
    }

    /// <summary>A wheel after the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct WheelState
    {
        /// <summary>On the body. The axle lies along its x.</summary>
        public readonly Pose3 Pose;

        /// <summary>Of the suspension, from 0 to its travel.</summary>
        public readonly Fix16 Length;

        /// <summary>Of the tread about the hub, in m/s ahead.</summary>
        public readonly Fix16 Speed;

        /// <summary>What it stands on. In the air, this and all that follows are zero.</summary>
        public readonly ShapeRef Ground;

        /// <summary>Where it stood when the step began.</summary>
        public readonly Vec3 Point;

        /// <summary>Out of the ground.</summary>
        public readonly Vec3 Normal;

        /// <summary>Newtons along that normal.</summary>
        public readonly Wide Load;

        /// <summary>How fast the tread slides over the ground, in m/s.</summary>
        public readonly Fix16 Skid;

        private Room4 reserved;
    }
}
