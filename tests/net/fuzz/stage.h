/* A short match in which every kind of message is sent, stopped at a chosen moment. From there one
 * machine, the subject, hears a fuzzer's script instead of the others.
 *
 * An input is a byte that picks the story and the moment, and then the script (ear.h). */
#ifndef RETICK_TESTS_STAGE_H
#define RETICK_TESTS_STAGE_H

#include <stdint.h>
#include <stdio.h>

enum {
    STAGE_MOMENTS = 16,
    STAGES = 4 * STAGE_MOMENTS,
};

typedef enum subject {
    SUBJECT_HOST,
    SUBJECT_CLIENT
} subject;

/* Aborts if the input makes the subject break a promise. Returns how many of the script's packets
 * and messages the subject dropped. */
uint64_t stage_play(subject who, const uint8_t *input, size_t size);

/* Writes the input that holds what the subject really heard from a stage on. */
void stage_capture(subject who, uint32_t index, FILE *file);

#endif
