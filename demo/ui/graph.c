#include "demo/ui/graph.h"

#include <string.h>

#include "demo/ui/theme.h"

void graph_add(struct graph *graph, float sample) {
    memmove(graph->samples, graph->samples + 1, sizeof graph->samples - sizeof sample);
    graph->samples[GRAPH_SAMPLES - 1] = sample;
}

static float top_of(const struct graph *graph, float top) {
    for (int i = 0; i < GRAPH_SAMPLES; i++) {
        while (graph->samples[i] > top) {
            top *= 2;
        }
    }
    return top;
}

static void plot(const struct graph *graph, struct canvas *canvas, struct rect rect, float top,
                 rgba color) {
    float bottom = rect.y + rect.height;
    float stride = rect.width / (GRAPH_SAMPLES - 1);
    vec2s last = xy(0, 0);
    for (int i = 0; i < GRAPH_SAMPLES; i++) {
        vec2s point =
            xy(rect.x + stride * (float)i, bottom - rect.height * graph->samples[i] / top);
        if (i > 0) {
            struct rect bar = {last.x, point.y, stride, bottom - point.y};
            canvas_box(canvas, bar, 0, color_fade(color, 0.16F));
            canvas_line(canvas, last, point, 2, color);
        }
        last = point;
    }
}

void graph_draw(const struct graph *graph, struct canvas *canvas, struct rect rect,
                struct graph_style style) {
    canvas_box(canvas, rect, CORNER - 2, COLOR_WELL);
    rect = rect_inset(rect, GAP + 2);
    struct rect heading = cut_top(&rect, TEXT_SMALL, GAP);
    canvas_text(canvas, heading, (struct pen){TEXT_SMALL, COLOR_FAINT, ALIGN_LEFT, 0}, style.title);
    canvas_printf(canvas, heading, (struct pen){TEXT_SMALL, style.color, ALIGN_RIGHT, 0}, "%.*f %s",
                  style.decimals, graph->samples[GRAPH_SAMPLES - 1], style.unit);

    float top = top_of(graph, style.least_top);
    struct rect scale = cut_left(&rect, 26, 4);
    struct pen faint = {12, COLOR_FAINT, ALIGN_RIGHT, 0};
    canvas_printf(canvas, cut_top(&scale, faint.size, 0), faint, "%g", top);
    canvas_text(canvas, cut_bottom(&scale, faint.size, 0), faint, "0");
    plot(graph, canvas, rect, top, style.color);
}
