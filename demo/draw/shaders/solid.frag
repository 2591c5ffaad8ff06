const uint PLAIN = 0u, BALL = 1u, CRATE = 2u, TILES = 3u, STRIPES = 4u, GLOW = 5u, GHOST = 6u;
const uint FOOTBALL = 7u, PITCH = 8u, NET = 9u, CROWD = 10u;
const float TILE = 1.5;
const vec3 CREAM = vec3(1.0, 0.98, 0.94);
const vec3 BLUE_TEAM = vec3(0.18, 0.61, 1.0), ORANGE_TEAM = vec3(1.0, 0.52, 0.14);
const float GOAL_LINE = 38.0;
const float FLOODLIGHT = 0.3; /* the share of a colour that shows even in the shade */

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

float largest(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

/* The share of a pixel that a band covers, so that a far line fades instead of flickering. */
float band(float distance, float half_width, float pixel) {
    vec2 ends = clamp(distance + vec2(-0.5, 0.5) * pixel, -half_width, half_width);
    return (ends.y - ends.x) / max(pixel, 1e-6);
}

/* A truncated icosahedron. Each number is how squarely the point lies before one kind of face. */
vec3 paint_football(vec3 color, float pixel) {
    const float golden = 1.618034, to_pentagon = 1.0 / 4.4270, to_hexagon = 1.0 / 3.9271;
    vec3 way = abs(normalize(local_point));
    float pentagon = to_pentagon * largest(way + golden * way.yzx);
    float corner = to_hexagon * (way.x + way.y + way.z);
    float side = to_hexagon * largest(golden * way.zxy + way / golden);
    float across = to_hexagon * largest(golden * way.zxy - way / golden);
    float blur = 0.3 * pixel / solid_size.x;
    float seam = band(min(abs(side - corner), max(side, corner) - across), 0.004, blur);
    return mix(color * (1.0 - 0.5 * seam), vec3(0.13, 0.14, 0.25), inside(max(side, corner) - pentagon, blur));
}

vec3 team_color() {
    return mix(BLUE_TEAM, ORANGE_TEAM, smoothstep(-1.0, 1.0, local_point.z));
}

/* Mown grass with its markings, and around it the ramp in the colour of each half. */
vec3 paint_pitch() {
    const float half_line = 0.17;
    vec3 at = abs(local_point);
    vec3 pixel = fwidth(local_point);
    float from_spot = length(at.xz);
    float to_box = max(at.x - 12.0, 24.0 - at.z);
    float lines = band(at.z, half_line, pixel.z) + band(at.z - GOAL_LINE, 2.0 * half_line, pixel.z) +
                  band(from_spot - 7.5, half_line, fwidth(from_spot)) +
                  band(from_spot, 0.5, fwidth(from_spot)) + band(to_box, half_line, fwidth(to_box));
    float mown = band(mod(local_point.z + 2.0, 8.0) - 4.0, 2.0, pixel.z);
    vec3 grass = mix(vec3(0.22, 0.58, 0.31), vec3(0.27, 0.66, 0.35), mown);
    grass = mix(grass, team_color(), to_box < 0.0 ? (at.z > GOAL_LINE ? 0.8 : 0.22) : 0.0);

    vec3 ramp = mix(vec3(0.93, 0.93, 0.98), team_color(), 0.25 + 0.09 * at.y);
    ramp *= 1.0 - 0.1 * band(mod(at.y, 1.2) - 0.6, 0.05, pixel.y);
    ramp = mix(ramp, team_color(), band(at.y - 5.5, 0.5, pixel.y));
    ramp = mix(ramp, CREAM, band(at.y, 0.04, pixel.y) + band(at.y - 4.9, 0.1, pixel.y));
    return local_normal.y > 0.999 ? mix(grass, CREAM, min(lines, 1.0)) : ramp;
}

/* A fine net in the goals, and a coarse, faint one above the walls. */
vec4 paint_net() {
    bool in_goal = abs(local_point.z) > GOAL_LINE + 0.01;
    float mesh = in_goal ? 0.75 : 4.0;
    vec3 to_cord = local_point - mesh * round(local_point / mesh);
    vec3 pixel = fwidth(local_point);
    vec3 cords = vec3(band(to_cord.x, 0.05, pixel.x), band(to_cord.y, 0.05, pixel.y),
                      band(to_cord.z, 0.05, pixel.z));
    float cord = largest(cords * step(abs(local_normal), vec3(0.72)));
    return vec4(mix(team_color(), CREAM, cord), in_goal ? 0.5 + 0.4 * cord : 0.04 + 0.3 * cord);
}

/* Rows of spectators, as dots on the front and the top of a box. */
vec3 paint_crowd(vec3 color, float pixel) {
    const vec3 shirts[4] = vec3[](BLUE_TEAM, ORANGE_TEAM, CREAM, vec3(0.55, 0.5, 0.85));
    float row = abs(local_normal.y) > 0.5 ? local_point.z + solid_size.z : local_point.y - solid_size.y;
    vec2 place = vec2(local_point.x / 1.1, row / (abs(local_normal.y) > 0.5 ? 1.067 : 1.2));
    vec3 shirt = shirts[int(4.0 * scatter(floor(place) + floor(7.0 * solid_size.y)))];
    float person = inside(length(fract(place) - 0.5) - 0.34, pixel) * step(-2.0, place.y);
    return mix(color, shirt, 0.8 * person * (1.0 - abs(local_normal.x)));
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
    case FOOTBALL:
        return paint_football(solid_color.rgb, pixel);
    case PITCH:
        return paint_pitch();
    case CROWD:
        return paint_crowd(solid_color.rgb, pixel);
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
    vec3 color = paint(pixel);
    pixel_color = vec4(light(color, normal, to_eye, rim), solid_color.a);
    if (solid_pattern == GLOW) {
        pixel_color = solid_color;
    } else if (solid_pattern == GHOST) {
        pixel_color = vec4(solid_color.rgb, solid_color.a * (0.45 + 1.5 * rim));
    } else if (solid_pattern == FOOTBALL || solid_pattern == PITCH) {
        pixel_color.rgb = mix(pixel_color.rgb, color, FLOODLIGHT);
    } else if (solid_pattern == NET) {
        pixel_color = paint_net();
    }
    float mist = smoothstep(0.0, 22.0, mist_level - world_point.y);
    pixel_color.rgb = mix(pixel_color.rgb, sky_color(to_eye), mist);
}
