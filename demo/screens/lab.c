/* The network lab: what the host and a client each see, side by side. */
#include <inttypes.h>
#include <stdio.h>

#include "demo/lab/bench.h"
#include "demo/play/commentary.h"
#include "demo/screens/screens.h"

enum {
    CAPTION_HEIGHT = 40,
    NEWS_US = 5000000
};

struct lab {
    struct experiment experiment;
    struct lab_settings settings;
    bool state_mode; /* of the experiment */
    uint64_t next_status;
};

static void start_experiment(struct lab *lab, struct app *app) {
    lab->state_mode = lab->settings.state_mode;
    app_check(app, experiment_open(&lab->experiment, app, &lab->settings), "start the lab");
}

static void open_lab(void *self, struct app *app) {
    struct lab *lab = self;
    lab->settings = (struct lab_settings){.delay_ms = app->options.delay,
                                          .jitter_ms = app->options.jitter,
                                          .loss_percent = app->options.loss,
                                          .state_mode = app->options.state_mode,
                                          .prediction = true,
                                          .smoothing = true,
                                          .ghosts = true,
                                          .heat = true};
    controls_reset(&app->controls, 1, false);
    start_experiment(lab, app);
}

static void print_mishap(struct mishap old, struct mishap now) {
    if (now.found != old.found && now.found != 0) {
        printf("Desync found at frame %" PRIu64 "\n", now.found);
    }
    if (now.repaired != old.repaired && now.repaired != 0) {
        printf("Repaired at frame %" PRIu64 "\n", now.repaired);
    }
}

static void update_lab(void *self, struct app *app) {
    struct lab *lab = self;
    if (lab->state_mode != lab->settings.state_mode) {
        experiment_close(&lab->experiment);
        start_experiment(lab, app);
    }
    if (app->switching) {
        return;
    }
    struct mishap old = lab->experiment.mishap;
    rtk_status status = experiment_update(&lab->experiment, &lab->settings, app->now_us);
    print_mishap(old, lab->experiment.mishap);
    if (app->options.status) {
        print_status(&lab->experiment.client.stage, &lab->next_status);
    }
    app_check(app, status, "keep the lab's client connected");
}

static void draw_side(struct side *side, struct app *app, struct rect area) {
    rtk_client_info info = rtk_client_get_info(side->crew.client);
    struct canvas *canvas = &app->draw_list.canvas;
    side->stage.own = info.role == RTK_ROLE_HOST ? 0 : info.seats;
    stage_update(&side->stage, app, info.fraction);
    struct rect below_scores = area;
    cut_top(&below_scores, 2 * MARGIN, 0);
    stage_draw(&side->stage, app, area, below_scores);
    if (info.phase >= RTK_PHASE_PLAYING) {
        stage_draw_hud(&side->stage, canvas);
    } else {
        canvas_text(canvas, area, (struct pen){TEXT_TITLE, COLOR_TEXT, ALIGN_CENTER, COLOR_INK},
                    "Connecting...");
    }
}

static void draw_caption(struct ui *ui, struct rect strip, const char *name,
                         rtk_checked_frame checked, rgba color) {
    canvas_box(ui->canvas, strip, 0, COLOR_WELL);
    strip = rect_around(rect_center(strip), strip.width - 2 * MARGIN, strip.height);
    struct rect hash = cut_right(&strip, 156, GAP);
    struct pen pen = {TEXT_SMALL, COLOR_FAINT, ALIGN_RIGHT, 0};
    ui_label(ui, strip, TEXT_LARGE, COLOR_TEXT, name);
    if (checked.frame == 0) {
        canvas_text(ui->canvas, hash, pen, "no hashes compared");
        return;
    }
    canvas_printf(ui->canvas, strip, pen, "hash of confirmed frame %" PRIu64, checked.frame);
    canvas_printf(ui->canvas, hash, (struct pen){.size = TEXT_SMALL, .color = color}, "%016" PRIx64,
                  checked.hash);
}

/* The host is ahead, so it shows its hash for the frame that the client has got to. */
static void draw_captions(const struct experiment *experiment, struct ui *ui, struct rect strip) {
    rtk_checked_frame client = rtk_client_get_info(experiment->client.crew.client).checked;
    rtk_checked_frame host = {client.frame, experiment_host_hash(experiment, client.frame)};
    if (host.hash == 0 && client.frame != 0) {
        host = experiment->host_hashes[experiment->newest_hash];
    }
    rgba color = host.hash == client.hash ? COLOR_GOOD : COLOR_BAD;
    color = host.frame == client.frame ? color : COLOR_FAINT;
    draw_caption(ui, rect_column(strip, 0, 2, 2), "Host", host, color);
    draw_caption(ui, rect_column(strip, 1, 2, 2), "Client", client, color);
}

static void draw_mishap(const struct lab *lab, struct app *app, struct rect area) {
    const struct mishap *mishap = &lab->experiment.mishap;
    if (mishap->news_us == 0 || app->now_us - mishap->news_us > NEWS_US) {
        return;
    }
    struct canvas *canvas = &app->draw_list.canvas;
    struct rect rest = rect_inset(area, MARGIN);
    struct rect row = cut_bottom(&rest, 36, 0);
    canvas_box(canvas, row, CORNER, COLOR_PANEL);
    if (lab->state_mode) {
        canvas_text(canvas, row, (struct pen){TEXT_SMALL, COLOR_ACCENT, ALIGN_CENTER, 0},
                    "Corrupted. The next state from the host pulls it back.");
        return;
    }
    const char *const steps[] = {"Corrupted at", "Desync found at", "Repaired at"};
    const uint64_t frames[] = {mishap->made, mishap->found, mishap->repaired};
    const rgba colors[] = {COLOR_ACCENT, COLOR_BAD, COLOR_GOOD};
    for (int i = 0; i < 3; i++) {
        if (frames[i] != 0) {
            canvas_printf(canvas, rect_column(row, i, 3, GAP),
                          (struct pen){TEXT_SMALL, colors[i], ALIGN_CENTER, 0}, "%s %" PRIu64,
                          steps[i], frames[i]);
        }
    }
}

static void draw_lab(void *self, struct app *app) {
    struct lab *lab = self;
    struct rect rest = app->draw_list.canvas.bounds;
    struct rect bench = cut_bottom(&rest, BENCH_HEIGHT, 0);
    struct rect captions = cut_bottom(&rest, CAPTION_HEIGHT, 0);
    lab->experiment.host.stage.followed = lab->experiment.client.stage.own;
    draw_side(&lab->experiment.host, app, rect_column(rest, 0, 2, 2));
    draw_side(&lab->experiment.client, app, rect_column(rest, 1, 2, 2));
    draw_mishap(lab, app, rect_column(rest, 1, 2, 2));
    draw_captions(&lab->experiment, &app->ui, captions);
    bench_draw(&lab->experiment, &lab->settings, app, bench);
}

static void close_lab(void *self) {
    struct lab *lab = self;
    experiment_close(&lab->experiment);
}

const struct screen lab_screen = {sizeof(struct lab), false,    open_lab,
                                  update_lab,         draw_lab, close_lab};
