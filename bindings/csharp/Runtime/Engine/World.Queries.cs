using System;
using Retick.Interop;

namespace Retick
{
    public sealed partial class World
    {
        /// <summary>Finds the first shape along a ray.</summary>
        public bool CastRay(Ray3 ray, out CastHit hit, Filter? filter = null)
        {
            Filter sees = filter ?? Filter.Default;
            Native.rtk_world_cast_ray(Handle, ray, ref sees, out hit).Check();
            return hit.Shape.Body != Id.None;
        }

        /// <summary>
        /// Writes the nearest hits along a ray, and returns how many there are in all, which may be
        /// more than fit.
        /// </summary>
        public int CastRayAll(Ray3 ray, Span<CastHit> hits, Filter? filter = null)
        {
            Filter sees = filter ?? Filter.Default;
            Native.rtk_world_cast_ray_all(Handle, ray, ref sees,
                ref hits.Start(), hits.Length, out int count).Check();
            return count;
        }

        /// <summary>
        /// Finds the first shape that a geometry meets as its centre follows a ray.
        /// </summary>
        public bool CastShape(
            Geometry geometry, Quat rotation, Ray3 ray, out CastHit hit, Filter? filter = null)
        {
            Filter sees = filter ?? Filter.Default;
            Baked.Require(geometry);
            Native.rtk_world_cast_shape(Handle, ref geometry, rotation, ray, ref sees, out hit)
                .Check();
            return hit.Shape.Body != Id.None;
        }

        /// <summary>
        /// Writes the nearest hits of a moving geometry, and returns how many there are in all,
        /// which may be more than fit.
        /// </summary>
        public int CastShapeAll(
            Geometry geometry, Quat rotation, Ray3 ray, Span<CastHit> hits, Filter? filter = null)
        {
            Filter sees = filter ?? Filter.Default;
            Baked.Require(geometry);
            Native.rtk_world_cast_shape_all(Handle, ref geometry, rotation, ray, ref sees,
                ref hits.Start(), hits.Length, out int count).Check();
            return count;
        }

        /// <summary>
        /// Writes the shapes that a geometry overlaps, by body and shape, and returns how many
        /// there are in all, which may be more than fit.
        /// </summary>
        public int Overlap(
            Geometry geometry, Pose3 pose, Span<ShapeRef> shapes, Filter? filter = null)
        {
            Filter sees = filter ?? Filter.Default;
            Baked.Require(geometry);
            Native.rtk_world_overlap(Handle, ref geometry, pose, ref sees,
                ref shapes.Start(), shapes.Length, out int count).Check();
            return count;
        }

        /// <summary>The material of the part that a hit or an event names.</summary>
        public SurfaceMaterial GetMaterial(ShapeRef shape) =>
            Native.rtk_world_get_material(Handle, shape, out SurfaceMaterial found).Then(found);

        /// <summary>The world's baked geometry of that name, to dispose; or null.</summary>
        public Baked FindBaked(ContentName name) =>
            Baked.Share(Native.rtk_world_find_baked(Handle, name), Handle);
    }
}
