using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>A body: a world and an id. Keep the <see cref="Id"/> in the game's state.</summary>
    /// <remarks>
    /// Members throw a <see cref="RetickException"/> for a body that does not exist, and for a
    /// value out of range. Vectors are in world axes. A change wakes the body and what rests on it.
    /// </remarks>
    public readonly partial struct Body
    {
        /// <summary>The world that it is in.</summary>
        public readonly World World;

        /// <summary>Its name there.</summary>
        public readonly Id Id;

        internal Body(World world, Id id)
        {
            World = world;
            Id = id;
        }

        /// <summary>Whether the world has it now.</summary>
        public bool Exists => Native.rtk_body_exists(Handle, Id.Value) != 0;

        /// <summary>Where it is.</summary>
        public Pose3 Pose => Native.rtk_body_get_pose(Handle, Id.Value, out Pose3 pose).Then(pose);

        /// <summary>Of the centre of mass.</summary>
        public Vec3 Velocity =>
            Native.rtk_body_get_velocity(Handle, Id.Value, out Vec3 velocity, out Vec3 _)
                .Then(velocity);

        /// <summary>In radians per second.</summary>
        public Vec3 Spin =>
            Native.rtk_body_get_velocity(Handle, Id.Value, out Vec3 _, out Vec3 spin).Then(spin);

        /// <summary>The mass in use, whether given or derived; 0 unless it is dynamic.</summary>
        public Wide Mass => Native.rtk_body_get_mass(Handle, Id.Value, out Wide mass).Then(mass);

        /// <summary>Its type, the mass as it was set, the inertia in use, and the like.</summary>
        public BodyProperties Properties =>
            Native.rtk_body_get_properties(Handle, Id.Value, out BodyProperties found).Then(found);

        /// <summary>How it moves, at full precision.</summary>
        public BodyState State =>
            Native.rtk_body_get_state(Handle, Id.Value, out BodyState state).Then(state);

        /// <summary>One more than the highest shape index in use.</summary>
        public int ShapeCount =>
            Native.rtk_body_get_shape_count(Handle, Id.Value, out int count).Then(count);

        internal Handle Handle => World.Handle;

        /// <summary>Removes it and its joints.</summary>
        public void Destroy() => Native.rtk_body_destroy(Handle, Id.Value).Check();

        /// <summary>Changes its type, mass and the like.</summary>
        public void SetProperties(BodyProperties properties) =>
            Native.rtk_body_set_properties(Handle, Id.Value, ref properties).Check();

        /// <summary>Takes a state as it is, without waking the body.</summary>
        public void SetState(BodyState state) =>
            Native.rtk_body_set_state(Handle, Id.Value, ref state).Check();

        /// <summary>A shape. One that was removed has <see cref="ShapeKind.None"/>.</summary>
        public ShapeDef GetShape(int index) =>
            Native.rtk_body_get_shape(Handle, Id.Value, index, out ShapeDef shape).Then(shape);

        /// <summary>A shape's baked geometry, to dispose; or null if it has none.</summary>
        public Baked GetBaked(int index) =>
            Baked.Share(GetShape(index).Geometry.BakedPointer, Handle);

        /// <summary>Changes a shape.</summary>
        public void SetShape(int index, ShapeDef shape)
        {
            IntPtr baked = shape.Geometry.BakedPointer;
            if (baked != IntPtr.Zero && baked != GetShape(index).Geometry.BakedPointer)
            {
                Baked.Require(shape.Geometry);
            }
            Native.rtk_body_set_shape(Handle, Id.Value, index, ref shape).Check();
        }

        /// <summary>Adds a shape at the lowest free index, and returns that.</summary>
        public int AddShape(ShapeDef shape)
        {
            Baked.Require(shape.Geometry);
            return Native.rtk_body_add_shape(Handle, Id.Value, ref shape, out int index)
                .Then(index);
        }

        /// <summary>Removes a shape. The others keep their indices.</summary>
        public void RemoveShape(int index) =>
            Native.rtk_body_remove_shape(Handle, Id.Value, index).Check();

        /// <summary>Moves it at once, through anything, and keeps its velocity.</summary>
        public void Teleport(Pose3 pose) =>
            Native.rtk_body_teleport(Handle, Id.Value, pose).Check();

        /// <summary>
        /// Has a kinematic body reach a pose after so many steps, pushing and carrying what it
        /// meets, and stop there.
        /// </summary>
        public void MoveTo(Pose3 target, int frames = 1) =>
            Native.rtk_body_move_to(Handle, Id.Value, target, frames).Check();

        /// <summary>The velocity of its material at a point of the world.</summary>
        public Vec3 VelocityAt(Vec3 point) =>
            Native.rtk_body_get_velocity_at(Handle, Id.Value, point, out Vec3 found).Then(found);

        /// <summary>Sets the motion of a body that is not static.</summary>
        public void SetVelocity(Vec3 velocity, Vec3 spin) =>
            Native.rtk_body_set_velocity(Handle, Id.Value, velocity, spin).Check();

        /// <summary>Wakes it.</summary>
        public void Wake() => Native.rtk_body_wake(Handle, Id.Value).Check();

        /// <summary>Pushes a dynamic body throughout the next step. Zero wakes nothing.</summary>
        public void AddForce(Wide3 force) =>
            Native.rtk_body_add_force(Handle, Id.Value, force).Check();

        /// <summary>Pushes at a point of the world, within 256 m of the centre of mass.</summary>
        public void AddForce(Wide3 force, Vec3 point) =>
            Native.rtk_body_add_force_at(Handle, Id.Value, force, point).Check();

        /// <summary>Twists a dynamic body throughout the next step.</summary>
        public void AddTorque(Wide3 torque) =>
            Native.rtk_body_add_torque(Handle, Id.Value, torque).Check();

        /// <summary>Changes a dynamic body's momentum at once.</summary>
        public void AddImpulse(Wide3 impulse) =>
            Native.rtk_body_add_impulse(Handle, Id.Value, impulse).Check();

        /// <summary>Strikes at a point of the world, within 256 m of the centre of mass.</summary>
        public void AddImpulse(Wide3 impulse, Vec3 point) =>
            Native.rtk_body_add_impulse_at(Handle, Id.Value, impulse, point).Check();

        /// <summary>Changes a dynamic body's angular momentum at once.</summary>
        public void AddAngularImpulse(Wide3 impulse) =>
            Native.rtk_body_add_angular_impulse(Handle, Id.Value, impulse).Check();

        /// <summary>
        /// Writes what it touches, and returns how many contacts there are in all, which may be
        /// more than fit.
        /// </summary>
        public int GetContacts(Span<Contact> contacts) =>
            Native.rtk_body_contacts(Handle, Id.Value,
                ref contacts.Start(), contacts.Length, out int count).Then(count);

        /// <summary>
        /// Writes the shapes inside one of its sensors, and returns how many there are in all,
        /// which may be more than fit.
        /// </summary>
        public int GetVisitors(int sensor, Span<ShapeRef> shapes) =>
            Native.rtk_sensor_visitors(Handle, Id.Value, sensor,
                ref shapes.Start(), shapes.Length, out int count).Then(count);
    }
}
