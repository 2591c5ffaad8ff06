/* Lines that make vehicles and their wheels. */
#include <retick/scalar.h>

#include "engine/scene/parser.h"
#include "engine/systems/vehicle.h"

enum {
    CAR_KILOGRAMS = 1200
};

void rtk_start_vehicle(draft *line) {
    line->shape = rtk_box((rtk_vec3){RTK_MILLI(900), RTK_MILLI(300), RTK_INT(2)});
    line->body.properties.mass = RTK_WIDE_INT(CAR_KILOGRAMS);
    line->vehicle.settings = rtk_vehicle_defaults();
}

bool rtk_parse_vehicle(parser *reader) {
    rtk_scene *scene = reader->scene;
    scene_vehicle added = reader->line.vehicle;
    added.item = scene->items.count;
    added.first_wheel = scene->wheels.count;
    return rtk_parse_body(reader) &&
           stored(reader, array_push(&scene->allocator, &scene->vehicles, added));
}

bool rtk_parse_wheel(parser *reader) {
    rtk_scene *scene = reader->scene;
    uint32_t count = scene->vehicles.count;
    if (count == 0 || !reader->takes_shapes ||
        scene->vehicles.items[count - 1].item !=
            scene->bodies.items[scene->bodies.count - 1].item) {
        return rtk_refuse(&reader->at, "a wheel needs the latest body to be a 'vehicle'");
    }
    scene_vehicle *vehicle = &scene->vehicles.items[count - 1];
    if (vehicle->wheel_count++ == RTK_MAX_WHEELS) {
        return rtk_refuse(&reader->at, "a vehicle has at most %d wheels", RTK_MAX_WHEELS);
    }
    rtk_wheel wheel = reader->line.wheel;
    wheel.mount = reader->line.item.pose.position;
    reader->line.item.id = scene->items.items[vehicle->item].id;
    wheel_record record = rtk_record_of_wheel(&wheel);
    rtk_status status = rtk_check_wheel(&record);
    if (status != RTK_OK) {
        return rtk_refuse_status(&reader->at, status);
    }
    return stored(reader, array_push(&scene->allocator, &scene->wheels, wheel));
}
