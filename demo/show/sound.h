/* Sound effects, synthesised as they play. */
#ifndef DEMO_SHOW_SOUND_H
#define DEMO_SHOW_SOUND_H

enum cue {
    CUE_KNOCK,
    CUE_BUMP,
    CUE_JUMP,
    CUE_DASH,
    CUE_FALL,
    CUE_CRUMBLE,
    CUE_COUNT,
    CUE_GO,
    CUE_ROUND,
    CUE_MATCH,
    CUE_KICK,
    CUE_BOOST,
    CUE_PICKUP,
    CUE_BLAST,
    CUE_CHEER
};

struct sound;

/* Null if there is no sound device. The other calls accept that. */
struct sound *sound_open(void);
void sound_close(struct sound *sound);

/* `volume` is from 0 to 1, and `pan` from -1 on the left to 1. */
void sound_play(struct sound *sound, enum cue cue, float volume, float pan);

#endif
