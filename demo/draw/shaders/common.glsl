#version 330 core

const int BOX = 0, ROUND = 1, COARSE_ROUND = 2, CYLINDER = 3, BAKED = 4;

bool is_round(int mesh_kind) {
    return mesh_kind == ROUND || mesh_kind == COARSE_ROUND;
}

/* From 0xRRGGBBAA. */
vec4 unpack_color(uint color) {
    return vec4(uvec4(color) >> uvec4(24, 16, 8, 0) & 0xFFu) / 255.0;
}

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

/* 1 where a signed distance is negative, with an edge one pixel soft. */
float inside(float distance, float pixel) {
    return clamp(0.5 - distance / pixel, 0.0, 1.0);
}

/* A number from 0 to 1 that looks random. */
float scatter(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 4096) * uvec2(0x9E3779B9u, 0x85EBCA6Bu);
    return float(((bits.x ^ bits.y) * 0x7FEB352Du) >> 8) / 16777216.0;
}

/* In sRGB, by the direction of view. */
vec3 sky_color(vec3 way) {
    const vec3 horizon = vec3(1.0, 0.80, 0.72);
    const vec3 middle = vec3(0.50, 0.56, 0.93);
    const vec3 deep = vec3(0.20, 0.24, 0.60);
    float slope = abs(way.y);
    return mix(mix(horizon, middle, smoothstep(0.1, 0.68, slope)), deep,
               smoothstep(0.55, 1.0, slope));
}
