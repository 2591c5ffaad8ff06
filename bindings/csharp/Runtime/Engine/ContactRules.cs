using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>The contact rules of one shape. Vectors are in the shape's frame.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Surface
    {
        /// <summary>Friction acts as if the surface slid at this, as a conveyor's does.</summary>
        public Vec3 Velocity;

        /// <summary>A one-way shape stops only what comes from this direction.</summary>
        public Vec3 SolidSide;

        private Flag oneWay;

        /// <summary>If false, <see cref="SolidSide"/> is ignored.</summary>
        public bool OneWay { get => oneWay; set => oneWay = value; }

        /// <summary>From 0 to 255. It means what the game likes.</summary>
        public int Material;

        private Room4 reserved;
    }

    /// <summary>How two frictions, or two restitutions, make that of a contact.</summary>
    public enum Combine
    {
        /// <summary>The geometric mean of frictions, and the larger of restitutions.</summary>
        Default,

        /// <summary>The square root of their product.</summary>
        GeometricMean,

        /// <summary>Half their sum.</summary>
        Mean,

        /// <summary>The smaller of the two.</summary>
        Smaller,

        /// <summary>The larger of the two.</summary>
        Larger,

        /// <summary>Their product.</summary>
        Product,
    }

    /// <summary>What holds between two materials, in place of their shapes' own values.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct MaterialPair
    {
        /// <summary>One material. The order does not matter.</summary>
        public int A;

        /// <summary>The other.</summary>
        public int B;

        /// <summary>0 to 4.</summary>
        public Fix16 Friction;

        /// <summary>0 to 1.</summary>
        public Fix16 Restitution;

        private Room2 reserved;
    }

    /// <summary>A push away from a point.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Blast
    {
        /// <summary>In the world.</summary>
        public Vec3 Center;

        /// <summary>In metres.</summary>
        public Fix16 Radius;

        /// <summary>That it adds at the centre. It falls to 0 at the radius.</summary>
        public Fix16 Speed;

        /// <summary>On one body at the centre, so heavy ones move less; 0 for no limit.</summary>
        public Wide MaxImpulse;

        private Room4 reserved;
    }

    public readonly partial struct Body
    {
        /// <summary>Of two dynamic bodies, the higher pushes and is not pushed.</summary>
        public int Dominance =>
            Native.rtk_body_get_dominance(Handle, Id.Value, out int level).Then(level);

        /// <summary>Changes <see cref="Dominance"/>.</summary>
        public void SetDominance(int dominance) =>
            Native.rtk_body_set_dominance(Handle, Id.Value, dominance).Check();

        /// <summary>The contact rules of a shape.</summary>
        public Surface GetSurface(int shape) =>
            Native.rtk_body_get_surface(Handle, Id.Value, shape, out Surface found).Then(found);

        /// <summary>Replaces the contact rules of a shape.</summary>
        public void SetSurface(int shape, Surface surface) =>
            Native.rtk_body_set_surface(Handle, Id.Value, shape, ref surface).Check();

        /// <summary>Whether it passes through another body.</summary>
        public bool Ignores(Id other) => Native.rtk_body_ignores(Handle, Id.Value, other.Value) != 0;

        /// <summary>Lets it and another body pass through each other, or ends that.</summary>
        public void SetIgnored(Id other, bool ignored) =>
            Native.rtk_body_set_ignored(Handle, Id.Value, other.Value, Flag.Byte(ignored)).Check();

        /// <summary>Takes it out of play, or puts it back.</summary>
        public void SetEnabled(bool enabled) =>
            Native.rtk_body_set_enabled(Handle, Id.Value, Flag.Byte(enabled)).Check();

        /// <summary>Gives all its shapes these layers and this mask.</summary>
        public void SetFilter(uint layers, uint mask) =>
            Native.rtk_body_set_filter(Handle, Id.Value, layers, mask).Check();
    }

    public sealed partial class World
    {
        /// <summary>Adds a pair of materials, or replaces it.</summary>
        public void SetMaterialPair(MaterialPair pair) =>
            Native.rtk_world_set_material_pair(Handle, ref pair).Check();

        /// <summary>Reads a pair of materials, or gives false if there is none.</summary>
        public bool TryGetMaterialPair(int a, int b, out MaterialPair pair)
        {
            pair = default;
            return Native.rtk_world_get_material_pair(Handle, a, b, out pair).Unless(
                Status.NotFound);
        }

        /// <summary>Removes a pair of materials, or gives false if there is none.</summary>
        public bool RemoveMaterialPair(int a, int b) =>
            Native.rtk_world_remove_material_pair(Handle, a, b).Unless(Status.NotFound);

        /// <summary>Chooses how materials that are not a pair combine.</summary>
        public void SetCombine(Combine friction, Combine restitution) =>
            Native.rtk_world_set_combine(Handle, friction, restitution).Check();

        /// <summary>How materials that are not a pair combine.</summary>
        public void GetCombine(out Combine friction, out Combine restitution) =>
            Native.rtk_world_get_combine(Handle, out friction, out restitution);

        /// <summary>Creates a body of one shape, whose density gives its mass.</summary>
        public Body Spawn(BodyType type, ShapeDef shape, Vec3 position)
        {
            Native.rtk_body_spawn(Handle, type, shape, position, out ulong id).Check();
            return GetBody(new Id(id));
        }

        /// <summary>Pushes each dynamic body that the filter sees away from a point.</summary>
        public void Explode(Blast blast, Filter? filter = null)
        {
            Filter sees = filter ?? Filter.Default;
            Native.rtk_world_blast(Handle, ref blast, ref sees).Check();
        }
    }
}
