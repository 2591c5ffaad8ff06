/* The sounds and sparks that both games use. */
#ifndef DEMO_SHOW_EFFECTS_H
#define DEMO_SHOW_EFFECTS_H

#include "demo/show/stage.h"

/* It comes from the left or the right, as the stage's camera sees the point. */
void play_cue(const struct stage *stage, struct app *app, enum cue cue, float volume, vec3s point);

/* A glowing particle at rest. */
struct particle speck(vec3s point, vec3s size, rgba color, float life);

void throw_dust(struct stage *stage, vec3s point, int count);
void throw_sparks(struct stage *stage, vec3s point, rgba color, float strength);
void throw_confetti(struct stage *stage, vec3s point, rgba color, int count);

#endif
