/* A ray against a solid: into its frame and a format that suits its size, and back. */
#include "engine/shape/ray.h"
#include "engine/collide/cast.h"
#include "engine/collide/pair.h"

bool rtk_cast_ray(const solid *target, rtk_fine3 origin, cast_path path, cast_hit *hit) {
    /* Start again from near the target, so that the format depends on its size alone. */
    rtk_fine reach = solid_span(target) + CONTACT_MARGIN;
    rtk_fine3 from = fine3_sub(origin, target->center);
    rtk_fine skipped = max64(-fine3_dot(from, path.direction) - reach, 0);
    from = fine3_add(from, fine3_along(path.direction, skipped));
    if (skipped > path.length || !fine3_within(from, 2 * reach)) {
        return false;
    }
    int shift = excess_bits(3 * reach, SPAN_BITS);
    local_ray ray = {into_frame(target, triple_from_fine(from, shift)),
                     into_frame(target, triple_of(path.direction)), shift,
                     (path.length - skipped) >> shift};
    ray_entry in;
    in.part = 0;
    if (!type_of(target)->enter(target, &ray, &in) || in.distance > ray.length) {
        return false;
    }
    if (in.distance < 0) {
        *hit = (cast_hit){0, origin, vec3_negate(path.direction), true, 0, 0};
        return true;
    }
    rtk_fine distance = skipped + shift_up(in.distance, shift);
    *hit = (cast_hit){distance,
                      fine3_add(origin, fine3_along(path.direction, distance)),
                      triple_narrow(out_of_frame(target, in.normal)),
                      false,
                      0,
                      in.part};
    return true;
}
