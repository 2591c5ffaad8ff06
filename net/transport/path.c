#include "net/transport/path.h"

#include "net/checks.h"

enum {
    CERTAIN = 100 * RTK_PERCENT,
    MAX_DELAY_US = 60000000,
    REORDER_US = 50000,
    RESEND_SLACK_US = 20000, /* how much longer than a round trip a sender waits to resend */
    MAX_RESENDS = 16,
};

bool rtk_conditions_are_valid(const rtk_conditions *conditions) {
    return is_definition(conditions) && conditions->round_trip_us <= MAX_DELAY_US &&
           conditions->jitter_us <= MAX_DELAY_US && conditions->loss <= CERTAIN &&
           conditions->reorder <= CERTAIN && conditions->duplicate <= CERTAIN &&
           conditions->burst <= CERTAIN;
}

static bool happens(path *way, uint64_t chance) {
    return rtk_random_below(&way->random, CERTAIN) < chance;
}

/* Gilbert's model: a bad state that loses everything, entered so as to give the mean loss. */
static bool is_lost(path *way, const rtk_conditions *conditions) {
    if (conditions->burst <= 1 || conditions->loss == 0 || conditions->loss == CERTAIN) {
        return happens(way, conditions->loss);
    }
    uint64_t leave = CERTAIN / conditions->burst;
    uint64_t enter = leave * conditions->loss / (CERTAIN - conditions->loss);
    way->in_burst = way->in_burst ? !happens(way, leave) : happens(way, enter);
    return way->in_burst;
}

static uint64_t draw_delay(path *way, const rtk_conditions *conditions) {
    uint32_t raised = conditions->round_trip_us / 2 +
                      rtk_random_below(&way->random, 2 * conditions->jitter_us + 1);
    return raised > conditions->jitter_us ? raised - conditions->jitter_us : 0;
}

uint64_t rtk_path_ordered(path *way, const rtk_conditions *conditions, uint64_t now_us) {
    uint64_t due_us = now_us + draw_delay(way, conditions);
    for (uint32_t i = 0; i < MAX_RESENDS && happens(way, conditions->loss); i++) {
        due_us += conditions->round_trip_us + RESEND_SLACK_US;
    }
    if (due_us > way->reliable_due_us) {
        way->reliable_due_us = due_us;
    }
    return way->reliable_due_us;
}

uint32_t rtk_path_unreliable(path *way, const rtk_conditions *conditions, uint64_t now_us,
                             uint64_t due_us[PATH_MAX_COPIES]) {
    if (is_lost(way, conditions)) {
        return 0;
    }
    uint32_t copies = happens(way, conditions->duplicate) ? PATH_MAX_COPIES : 1;
    for (uint32_t i = 0; i < copies; i++) {
        due_us[i] = now_us + draw_delay(way, conditions);
        if (happens(way, conditions->reorder)) {
            due_us[i] += rtk_random_below(&way->random, REORDER_US);
        }
    }
    return copies;
}
