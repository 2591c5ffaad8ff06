using System;
using System.IO;
using System.Linq;

namespace Retick.Tests
{
    internal static class BakedTests
    {
        // A square of 20 m, which faces up.
        private static readonly float[] Square = { -10, 0, -10, -10, 0, 10, 10, 0, 10, 10, 0, -10 };
        private static readonly int[] Halves = { 0, 1, 2, 0, 2, 3 };

        private static readonly Ray3 Down = new Ray3(new Vec3(-1, 5, 2), new Vec3(0, -1, 0), 10);

        public static void AHullAndACylinderComeToRestOnAMesh()
        {
            using (var world = new World())
            using (Baked floor = Floor())
            using (Baked cube = Cube())
            {
                world.CreateBody(Static(), floor.Shape());
                BodyDef def = BodyDef.Default;
                def.Pose.Position = new Vec3(3, 3, 0);
                Body block = world.CreateBody(def, cube.Shape(new Vec3(1, 2, 1)));
                def.Pose.Position = new Vec3(-3, 2, 0);
                Body drum = world.CreateBody(def, ShapeDef.Cylinder(1, Fix16.Half));
                for (int frame = 0; frame < 120; frame++)
                {
                    world.Step();
                }
                Assert.Near(2, block.Pose.Position.Y, 0.01);
                Assert.Near(0.5, drum.Pose.Position.Y, 0.01);
                Assert.Equal(8, cube.GetHullVertices().Length);
                Assert.Equal(36, cube.GetHullTriangles().Length);
            }
        }

        public static void AHitNamesItsTriangleAndItsMaterial()
        {
            SurfaceMaterial[] table = { SurfaceMaterial.Numbered(4), SurfaceMaterial.Numbered(9) };
            table[1].Friction = 2;
            using (var world = new World())
            using (Baked floor = Baked.Mesh(
                Baked.Points(Square), Halves, new byte[] { 1, 0 }, table, out MeshReport report))
            {
                Assert.Equal(4, report.OpenEdges);
                world.CreateBody(Static(), floor.Shape());
                Assert.True(world.CastRay(Down, out CastHit hit), "the ray hits");
                Assert.True(floor.TryGetTriangle(hit.Shape.Part, out Triangle met), "it is a part");
                Assert.Equal(0, met.Source);
                Assert.Equal(new Vec3(-10, 0, 10), met.A + met.B + met.C);
                Assert.Equal(9, world.GetMaterial(hit.Shape).Number);
                Assert.Near(2, world.GetMaterial(hit.Shape).Friction, 0);
            }
        }

        public static void AHeightFieldHasHoles()
        {
            using (Baked field =
                Baked.HeightField(new Fix16[6], 3, 2, 1, 1, new byte[] { 0, Baked.Hole }))
            {
                Assert.Equal(ShapeKind.HeightField, field.Kind);
                Assert.Equal(2, Enumerable.Range(0, field.TriangleCount)
                    .Count(part => field.TryGetTriangle(part, out Triangle _)));
            }
        }

        public static void BadInputIsRefusedWithItsCause()
        {
            Assert.Contains("y of vertex 0", Assert.Fails(
                Status.BadNumber, () => Baked.Points(new[] { 0, float.NaN, 0 })).Message);
            Assert.Fails(Status.BadGeometry, () => Baked.Hull(Baked.Points(Square)));
            Assert.Fails(Status.ForeignData, () => Baked.Load(new byte[64]));
            Assert.Throws<ArgumentException>(() => Baked.Mesh(Baked.Points(Square), new int[4]));
            Assert.Throws<ArgumentException>(() => Baked.HeightField(new Fix16[5], 3, 2, 1, 1));
        }

        public static void AShapeOfDisposedGeometryThrowsAndItsWorldGoesOn()
        {
            using (var world = new World())
            {
                ShapeDef shape;
                Body body;
                using (Baked cube = Cube())
                {
                    shape = cube.Shape();
                    body = world.CreateBody(BodyDef.Default, shape);
                }
                Assert.Throws<ObjectDisposedException>(() => world.CreateBody(Static(), shape));
                Assert.Throws<ObjectDisposedException>(() => body.AddShape(shape));
                Assert.Throws<ObjectDisposedException>(
                    () => world.CastShape(shape.Geometry, Quat.Identity, Down, out CastHit _));
                shape = body.GetShape(0);
                shape.Friction = 1;
                body.SetShape(0, shape);
                using (Baked held = body.GetBaked(0))
                using (Baked found = world.FindBaked(held.Name))
                {
                    Assert.Equal(held.Name, found.Name);
                    Assert.Equal(1, body.AddShape(shape));
                }
                world.Step();
            }
        }

        public static void AShapeOutlivesAForgottenBaked()
        {
            ShapeDef shape = new Func<ShapeDef>(() => Cube().Shape())();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            using (var world = new World())
            {
                Assert.True(world.CreateBody(BodyDef.Default, shape).Exists, "it is there");
            }
        }

        public static void ASceneGetsItsFilesFromTheGame()
        {
            const string text = "mesh file=maps/floor.baked";
            using (Baked floor = Floor())
            using (Scene scene =
                Scene.Parse(text, "map", path => path == "maps/floor.baked" ? floor.Save() : null))
            using (Baked found = scene.FindBaked(floor.Name))
            {
                Assert.True(found.Save().SequenceEqual(floor.Save()), "it is the same");
            }
            Assert.Contains("map:1: cannot get 'maps/floor.baked'",
                Assert.Fails(Status.BadScene, () => Scene.Parse(text, "map", _ => null)).Message);
            Assert.Throws<IOException>(
                () => Scene.Parse(text, "map", _ => { throw new IOException(); }));
        }

        public static void AClientIsAskedForGeometryByName()
        {
            var world = new World();
            ContentName name;
            using (Baked floor = Floor())
            {
                name = floor.Name;
                world.CreateBody(Static(), floor.Shape());
            }
            ContentName asked = default(ContentName);
            var options = new ClientOptions
            {
                FindBaked = each => (asked = each).Equals(name) ? Floor() : null,
            };
            using (var net = new Session<TallyState, int>(
                new Tally(), world, default(TallyState), new HostOptions(), null, options))
            {
                net.RunTo(5);
                Assert.Equal(name, asked);
                Assert.True(net.Client.Timeline.World.CastRay(Down, out CastHit _), "it is there");
            }
        }

        private static BodyDef Static() => BodyDef.At(Vec3.Zero, BodyType.Static);

        private static Baked Floor() => Baked.Mesh(Baked.Points(Square), Halves);

        private static Baked Cube() => Baked.Hull(Enumerable.Range(0, 8)
            .Select(i => new Vec3((i & 1) * 2 - 1, (i & 2) - 1, (i & 4) / 2 - 1)).ToArray());
    }
}
