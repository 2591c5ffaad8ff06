using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>What <see cref="World.Draw"/> shows.</summary>
    [Flags]
    public enum DrawFlags
    {
        /// <summary>Coloured by body type, sleep and being a sensor.</summary>
        Shapes = 1,

        /// <summary>A point, and a line along the normal.</summary>
        Contacts = 2,

        /// <summary>Both frames, and lines to them from the bodies' centres.</summary>
        Joints = 4,

        /// <summary>A box around each group of bodies in contact or joined.</summary>
        Islands = 8,
    }

    /// <summary>
    /// A renderer for debugging. Positions are in the world, and colours are 0xRRGGBB.
    /// </summary>
    public interface IDrawer
    {
        /// <summary>Draws a shape. <see cref="Body.GetBaked"/> gives any baked geometry.</summary>
        void Shape(ShapeRef shape, Geometry geometry, Pose3 pose, uint color);

        /// <summary>Draws a line.</summary>
        void Line(Vec3 from, Vec3 to, uint color);

        /// <summary>Draws a point.</summary>
        void Point(Vec3 at, uint color);
    }

    public sealed partial class World
    {
        /// <summary>
        /// Draws the enabled bodies, by default with every flag. The drawer must not change the
        /// world.
        /// </summary>
        public void Draw(IDrawer drawer, DrawFlags? flags = null)
        {
            Drawer def = Native.rtk_drawer_defaults();
            def.Flags = (uint?)flags ?? def.Flags;
            def.Shape = Drawing.ShapePointer;
            def.Line = Drawing.LinePointer;
            def.Point = Drawing.PointPointer;
            GCHandle user =
                GCHandle.Alloc(drawer ?? throw new ArgumentNullException(nameof(drawer)));
            try
            {
                def.User = GCHandle.ToIntPtr(user);
                Callback.Finish(Native.rtk_world_draw(Handle, ref def));
            }
            finally
            {
                user.Free();
            }
        }

        private static class Drawing
        {
            public static readonly IntPtr ShapePointer = Callback.Pointer((DrawShapeCallback)Shape);
            public static readonly IntPtr LinePointer = Callback.Pointer((DrawLineCallback)Line);
            public static readonly IntPtr PointPointer = Callback.Pointer((DrawPointCallback)Point);

            [MonoPInvokeCallback(typeof(DrawShapeCallback))]
            private static void Shape(
                IntPtr user, IntPtr shape, IntPtr geometry, Pose3 pose, uint color)
            {
                try
                {
                    Callback.Target<IDrawer>(user)?.Shape(
                        Bytes.At<ShapeRef>(shape), Bytes.At<Geometry>(geometry), pose, color);
                }
                catch (Exception exception)
                {
                    Callback.Defer(exception);
                }
            }

            [MonoPInvokeCallback(typeof(DrawLineCallback))]
            private static void Line(IntPtr user, Vec3 from, Vec3 to, uint color)
            {
                try
                {
                    Callback.Target<IDrawer>(user)?.Line(from, to, color);
                }
                catch (Exception exception)
                {
                    Callback.Defer(exception);
                }
            }

            [MonoPInvokeCallback(typeof(DrawPointCallback))]
            private static void Point(IntPtr user, Vec3 at, uint color)
            {
                try
                {
                    Callback.Target<IDrawer>(user)?.Point(at, color);
                }
                catch (Exception exception)
                {
                    Callback.Defer(exception);
                }
            }
        }
    }
}
