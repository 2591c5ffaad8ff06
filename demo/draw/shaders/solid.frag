const uint PLAIN = 0u, BALL = 1u, CRATE = 2u, TILES = 3u, STRIPES = 4u, GLOW = 5u, GHOST = 6u;
const float TILE = 1.5;
const vec3 CREAM = vec3(1.0, 0.98, 0.94);

in vec3 world_point;
in vec3 local_point;
in vec3 local_normal;
flat in vec4 solid_rotation;
flat in vec3 solid_size;
flat in vec4 solid_color;
flat in uint solid_pattern;

uniform sampler2DShadow shadows;
uniform mat4 to_shadow;
uniform vec3 to_sun;
uniform vec3 eye;
uniform float shadow_texel; /* in metres */
uniform float mist_level;
uniform int mesh_kind;

out vec4 pixel_color;

/* Boxes and cylinders get rounded edges from their normals alone. */
vec3 surface_normal() {
    vec3 normal = local_normal;
    float bevel = min(0.06, 0.4 * min(solid_size.x, min(solid_size.y, solid_size.z)));
    if (mesh_kind == BOX) {
        normal += sign(local_point) * max(abs(local_point) - solid_size + bevel, 0.0) / bevel;
    } else if (mesh_kind == CYLINDER) {
        vec2 place = vec2(length(local_point.xz), abs(local_point.y));
        vec2 into = max(place - solid_size.xy + 0.5 * bevel, 0.0) / (0.5 * bevel);
        normal += local_point * into.xyx / max(place.xyx, 1e-6);
    }
    return normalize(rotate(solid_rotation, normal));
}

/* A belt and two spots, so that it shows rolling about any axis. */
vec3 paint_ball(vec3 color, float pixel) {
    vec3 away = abs(local_point);
    float belt = away.x - 0.17 * solid_size.x;
    float spots = length(away.yz) - 0.36 * solid_size.x;
    return mix(color, CREAM, inside(min(belt, spots), pixel));
}

/* A belt over both caps and down the side, which does the same for a cylinder. */
vec3 paint_drum(vec3 color, float pixel) {
    return mix(color, CREAM, inside(abs(local_point.x) - 0.14 * solid_size.x, pixel));
}

vec3 paint_crate(vec3 color, float pixel) {
    vec3 to_edge = solid_size - abs(local_point) + 1000.0 * abs(local_normal);
    float width = 0.24 * min(solid_size.x, min(solid_size.y, solid_size.z));
    float frame = inside(min(to_edge.x, min(to_edge.y, to_edge.z)) - width, pixel);
    return color * mix(0.86, 1.0, frame);
}

vec3 paint_tiles(vec3 color, float pixel) {
    vec2 cell = (local_point.xz - 0.01 * local_normal.xz) / TILE;
    vec2 to_seams = abs(cell - round(cell)) * TILE + abs(local_normal.xz);
    float to_seam = min(to_seams.x, to_seams.y);
    float seam = inside(to_seam - 0.015, pixel);
    float dark = mix(0.5, mod(floor(cell.x) + floor(cell.y), 2.0), min(to_seam / pixel, 1.0));
    float sharpness = 1.0 - smoothstep(0.1, 0.5, pixel);
    return color * mix(vec3(1.0), vec3(0.88, 0.90, 0.96), (dark + seam) * sharpness);
}

vec3 paint_stripes(vec3 color, float pixel) {
    float along = mesh_kind == BOX ? local_point.x + 0.5 * local_point.z : local_point.y;
    return mix(color, CREAM, inside(abs(fract(along) - 0.5) - 0.22, pixel));
}

vec3 paint(float pixel) {
    switch (solid_pattern) {
    case BALL:
        return mesh_kind == CYLINDER ? paint_drum(solid_color.rgb, pixel)
                                     : paint_ball(solid_color.rgb, pixel);
    case CRATE:
        return paint_crate(solid_color.rgb, pixel);
    case TILES:
        return paint_tiles(solid_color.rgb, pixel);
    case STRIPES:
        return paint_stripes(solid_color.rgb, pixel);
    default:
        return solid_color.rgb;
    }
}

/* 0 in shadow. Looking up from a little off the surface keeps it from shadowing itself. */
float sunshine(vec3 normal) {
    vec3 lifted = world_point + (2.5 * normal + to_sun) * shadow_texel;
    vec3 at = (to_shadow * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
    vec2 step = vec2(0.9, -0.9) / float(textureSize(shadows, 0).x);
    float lit = texture(shadows, at + vec3(step.xx, 0.0)) + texture(shadows, at + vec3(step.xy, 0.0)) +
                texture(shadows, at + vec3(step.yx, 0.0)) + texture(shadows, at + vec3(step.yy, 0.0));
    vec3 off_center = abs(at - 0.5);
    return max(off_center.x, max(off_center.y, off_center.z)) < 0.5 ? lit / 4.0 : 1.0;
}

/* Takes and gives sRGB, and works in linear light. */
vec3 light(vec3 color, vec3 normal, vec3 to_eye, float rim) {
    float sun = max(dot(normal, to_sun), 0.0) * sunshine(normal);
    vec3 ambient = mix(vec3(0.27, 0.22, 0.33), vec3(0.40, 0.43, 0.60), 0.5 + 0.5 * normal.y);
    float gloss =
        mesh_kind == CYLINDER ? 0.5 - 0.5 * abs(local_normal.y) : float(is_round(mesh_kind));
    float glint = pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), 70.0);
    vec3 lit = pow(color, vec3(2.2)) * (ambient + vec3(0.68, 0.60, 0.42) * sun);
    return pow(lit + gloss * (0.6 * glint * sun + 0.2 * rim * rim), vec3(1.0 / 2.2));
}

void main() {
    vec3 normal = surface_normal();
    vec3 to_eye = normalize(eye - world_point);
    float rim = pow(1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), 2.0);
    float pixel = 0.7 * length(fwidth(local_point));
    pixel_color = vec4(light(paint(pixel), normal, to_eye, rim), solid_color.a);
    if (solid_pattern == GLOW) {
        pixel_color = solid_color;
    } else if (solid_pattern == GHOST) {
        pixel_color = vec4(solid_color.rgb, solid_color.a * (0.45 + 1.5 * rim));
    }
    float mist = smoothstep(0.0, 22.0, mist_level - world_point.y);
    pixel_color.rgb = mix(pixel_color.rgb, sky_color(to_eye), mist);
}
