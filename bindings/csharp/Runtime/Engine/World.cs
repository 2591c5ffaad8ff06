using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>Bodies and joints, and the step that moves them.</summary>
    /// <remarks>
    /// Queries may run on several threads at once. Any other call needs the world to itself. A span
    /// that a property gives is overwritten when that property is next read.
    /// </remarks>
    public sealed partial class World : NativeObject
    {
        private static readonly Scratch<Id>.Lister ListBodies = Native.rtk_world_bodies;
        private static readonly Scratch<Id>.Lister ListJoints = Native.rtk_world_joints;

        private readonly Scratch<Id> bodies = new Scratch<Id>();
        private readonly Scratch<Id> joints = new Scratch<Id>();
        private readonly Scratch<PhysicsEvent> events = new Scratch<PhysicsEvent>();

        /// <summary>An empty world with the default settings.</summary>
        public World() : this(WorldSettings.Default)
        {
        }

        /// <summary>An empty world at frame 0.</summary>
        public World(WorldSettings settings, WorkerPool pool = null, Simd simd = Simd.Auto)
        {
            WorldDef def = Native.rtk_world_defaults();
            def.Settings = settings;
            def.Tasks = WorkerPool.TasksOf(pool);
            def.Simd = simd;
            Status status = Native.rtk_world_create(ref def, out IntPtr world);
            Adopt(status, world, Native.rtk_world_destroy, pool?.Handle);
        }

        /// <summary>A world that holds a scene. It does not need the scene afterwards.</summary>
        public World(Scene scene, WorkerPool pool = null, Simd simd = Simd.Auto)
        {
            WorldDef def = Native.rtk_scene_world_def(Of(scene, nameof(scene)));
            def.Tasks = WorkerPool.TasksOf(pool);
            def.Simd = simd;
            Status status = Native.rtk_scene_create_world(scene.Handle, ref def, out IntPtr world);
            Adopt(status, world, Native.rtk_world_destroy, pool?.Handle);
        }

        internal World(IntPtr world, NativeObject lender) => Borrow(world, lender);

        /// <summary>The number of steps taken.</summary>
        public long Frame => Native.rtk_world_frame(Handle);

        /// <summary>The settings. A change wakes every dynamic body.</summary>
        public WorldSettings Settings
        {
            get => Native.rtk_world_get_settings(Handle);
            set => Native.rtk_world_set_settings(Handle, ref value).Check();
        }

        /// <summary>What the last step did.</summary>
        public StepStats Stats => Native.rtk_world_get_stats(Handle);

        /// <summary>The instruction set in use.</summary>
        public Simd Simd => Native.rtk_world_simd(Handle);

        /// <summary>Every body, in order.</summary>
        public ReadOnlySpan<Id> Bodies => bodies.List(Handle, ListBodies);

        /// <summary>Every joint, in order.</summary>
        public ReadOnlySpan<Id> Joints => joints.List(Handle, ListJoints);

        /// <summary>
        /// The events of the last step, ordered by kind, bodies, shapes and joint.
        /// </summary>
        public ReadOnlySpan<PhysicsEvent> Events =>
            events.Copy(Handle, Native.rtk_world_events(Handle, out int count), count);

        /// <summary>Advances one frame, and clears the forces.</summary>
        public void Step() => Native.rtk_world_step(Handle).Check();

        /// <summary>Creates a body of one shape.</summary>
        public Body CreateBody(BodyDef def, ShapeDef shape) =>
            CreateBody(def, MemoryMarshal.CreateReadOnlySpan(ref shape, 1));

        /// <summary>Creates a body of 0 to 256 shapes, indexed in the order given.</summary>
        public Body CreateBody(BodyDef def, ReadOnlySpan<ShapeDef> shapes)
        {
            for (int i = 0; i < shapes.Length; i++)
            {
                Baked.Require(shapes[i].Geometry);
            }
            Native.rtk_body_create(Handle, ref def, ref shapes.Start(), shapes.Length, out ulong id)
                .Check();
            return GetBody(new Id(id));
        }

        /// <summary>
        /// Creates a joint. It acts while both bodies are enabled and one is dynamic.
        /// </summary>
        public BodyJoint CreateJoint(JointDef def)
        {
            Native.rtk_joint_create(Handle, ref def, out ulong id).Check();
            return GetJoint(new Id(id));
        }

        /// <summary>Creates a character.</summary>
        public Character CreateCharacter(CharacterDef def)
        {
            Native.rtk_character_create(Handle, ref def, out ulong id).Check();
            return GetCharacter(new Id(id));
        }

        /// <summary>The body with an id, whether or not it exists.</summary>
        public Body GetBody(Id id) => new Body(this, id);

        /// <summary>The joint with an id, whether or not it exists.</summary>
        public BodyJoint GetJoint(Id id) => new BodyJoint(this, id);

        /// <summary>The character with an id, whether or not it exists.</summary>
        public Character GetCharacter(Id id) => new Character(GetBody(id));

        /// <summary>The id that a seat's next body or joint will get.</summary>
        public Id NextId(int seat = Seat.None) => new Id(Native.rtk_world_next_id(Handle, seat));

        /// <summary>Sets the counter of an id's creator, so that this id comes next.</summary>
        public void SetNextId(Id id) => Native.rtk_world_set_next_id(Handle, id.Value).Check();

        /// <summary>
        /// Draws a number below a bound, or any 32 bits if that is 0. Each purpose has a stream of
        /// its own, which is part of the state.
        /// </summary>
        public uint Random(ulong purpose, uint bound = 0)
        {
            Native.rtk_world_random(Handle, purpose, bound, out uint value).Check();
            return value;
        }
    }
}
