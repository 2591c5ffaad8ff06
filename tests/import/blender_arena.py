"""usage: blender --background --factory-startup --python blender_arena.py -- FOLDER

Builds the arena of docs/levels.md in Blender, where z is up, and exports it in each format."""

import sys

import bpy

FOLDER = sys.argv[-1]


def add(name, make, properties=(), **placement):
    make(**placement)
    made = bpy.context.object
    made.name = name
    for key, value in dict(properties).items():
        made[key] = value
    return made


bpy.data.objects.remove(bpy.data.objects["Cube"])
shapes = bpy.ops.mesh

bowl = add("Bowl-col", shapes.primitive_grid_add, x_subdivisions=24, y_subdivisions=24, size=24)
for vertex in bowl.data.vertices:
    vertex.co.z = max(vertex.co.length - 8, 0) ** 2 / 8
ice = bpy.data.materials.new("Ice")
ice["friction"] = 0.125
bowl.data.materials.append(ice)

rock = add("Rock-convcol", shapes.primitive_ico_sphere_add, subdivisions=1, location=(4, 3, 0))
rock.scale = (-1.5, 1, 0.8)
for i, name in enumerate(["Crate-rigid", "Crate-rigid.001"]):
    add(name, shapes.primitive_cube_add, {"mass": 5}, size=1, location=(-3, 2, 0.5 + i))
for seat, name in enumerate(["Ball", "Ball.001"]):
    keys = {"shape": "sphere", "player": seat, "drive": 60, "mass": 5}
    add(name, shapes.primitive_uv_sphere_add, keys, radius=0.5, location=(2 * seat, -2, 0.5))
keys = {"type": "kinematic", "match.shuttle": [0.0, 2.0, 0.0]}
add("Lift", shapes.primitive_cube_add, keys, location=(-4, -4, 0.1)).scale = (1, 1, 0.1)
add("Goal", bpy.ops.object.empty_add, {"shape": "box", "sensor": 1}, location=(0, 6, 1))
add("Spawn", bpy.ops.object.empty_add, {"game.team": 2}, location=(1, 2, 3))
add("Statue", shapes.primitive_monkey_add, location=(0, 0, 9))

export = bpy.ops.export_scene.gltf
export(filepath=f"{FOLDER}/arena.glb", export_extras=True)
export(filepath=f"{FOLDER}/my arena.gltf", export_extras=True, export_format="GLTF_SEPARATE")
export(filepath=f"{FOLDER}/z_up.glb", export_extras=True, export_yup=False)
bpy.ops.wm.obj_export(filepath=f"{FOLDER}/arena.obj")
