#include "demo/show/sound.h"

#include <SDL.h>
#include <retick/random.h>

#include "demo/draw/maths.h"
#include "tools/cli/failure.h"

enum {
    SAMPLE_RATE = 48000,
    BUFFER_SAMPLES = 512,
    VOICES = 24
};

static const float ATTACK_SECONDS = 0.003F;
static const float MASTER_VOLUME = 0.35F;

/* A gliding pitch that dies away. A cue is one note or several. */
struct note {
    enum cue cue;
    float delay, seconds;
    float from_hz, to_hz;
    float noise; /* its share; the pitch sets its brightness */
};

static const struct note notes[] = {
    {CUE_KNOCK, 0, 0.09F, 260, 110, 0.5F},  {CUE_BUMP, 0, 0.18F, 520, 130, 0.15F},
    {CUE_BUMP, 0, 0.04F, 2400, 900, 0.9F},  {CUE_JUMP, 0, 0.16F, 260, 620, 0},
    {CUE_DASH, 0, 0.26F, 1500, 250, 1},     {CUE_FALL, 0, 0.9F, 900, 120, 0},
    {CUE_CRUMBLE, 0, 1.1F, 130, 45, 0.85F}, {CUE_COUNT, 0, 0.2F, 440, 440, 0},
    {CUE_GO, 0, 0.55F, 880, 880, 0},        {CUE_ROUND, 0.2F, 0.25F, 659, 659, 0},
    {CUE_ROUND, 0.32F, 0.5F, 880, 880, 0},  {CUE_MATCH, 0.55F, 0.3F, 880, 880, 0},
    {CUE_MATCH, 0.7F, 0.3F, 1109, 1109, 0}, {CUE_MATCH, 0.85F, 1.2F, 1319, 1319, 0},
    {CUE_MATCH, 0.85F, 1.2F, 440, 440, 0},  {CUE_KICK, 0, 0.22F, 170, 60, 0.1F},
    {CUE_KICK, 0, 0.05F, 1400, 500, 0.9F},  {CUE_BOOST, 0, 0.8F, 300, 900, 1},
    {CUE_PICKUP, 0, 0.1F, 880, 990, 0},     {CUE_PICKUP, 0.07F, 0.18F, 1319, 1319, 0},
    {CUE_BLAST, 0, 0.9F, 420, 40, 0.9F},    {CUE_BLAST, 0, 0.5F, 90, 35, 0},
    {CUE_CHEER, 0.1F, 2.6F, 700, 1300, 1},  {CUE_CHEER, 0.1F, 1.3F, 233, 233, 0},
    {CUE_CHEER, 0.1F, 1.3F, 294, 294, 0},
};

struct voice {
    const struct note *note; /* null if it is free */
    float age;               /* seconds; negative while it waits */
    float turns;
    float hiss;
    float left, right;
};

struct sound {
    SDL_AudioDeviceID device;
    rtk_random random;
    struct voice voices[VOICES];
};

static float next_sample(struct voice *voice, rtk_random *random) {
    const struct note *note = voice->note;
    voice->age += 1.0F / SAMPLE_RATE;
    float progress = voice->age / note->seconds;
    if (progress < 0 || progress >= 1) {
        voice->note = progress < 0 ? note : NULL;
        return 0;
    }
    float turn = glm_lerp(note->from_hz, note->to_hz, progress) / SAMPLE_RATE;
    voice->turns = fmodf(voice->turns + turn, 1);
    float angle = 2 * GLM_PIf * voice->turns;
    float tone = sinf(angle) + 0.25F * sinf(2 * angle);

    float white = to_float(rtk_random_between(random, -fix16_one, fix16_one));
    float brightness = fminf(2 * GLM_PIf * turn, 1);
    voice->hiss += brightness * (white / sqrtf(brightness) - voice->hiss);

    float envelope = fminf(voice->age / ATTACK_SECONDS, 1) * (1 - progress) * (1 - progress);
    return envelope * glm_lerp(tone, voice->hiss, note->noise);
}

/* Runs on SDL's audio thread. */
static void mix(void *user, Uint8 *bytes, int size) {
    struct sound *sound = user;
    float *samples = (float *)(void *)bytes;
    for (size_t i = 0; i + 1 < (size_t)size / sizeof(float); i += 2) {
        float left = 0;
        float right = 0;
        for (struct voice *voice = sound->voices; voice < sound->voices + VOICES; voice++) {
            float sample = voice->note != NULL ? next_sample(voice, &sound->random) : 0;
            left += sample * voice->left;
            right += sample * voice->right;
        }
        samples[i] = tanhf(left);
        samples[i + 1] = tanhf(right);
    }
}

struct sound *sound_open(void) {
    struct sound *sound = cli_allocate(1, sizeof *sound);
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_SAMPLES,
                            .callback = mix,
                            .userdata = sound};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        sound->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    }
    if (sound->device == 0) {
        free(sound);
        return NULL;
    }
    SDL_PauseAudioDevice(sound->device, 0);
    return sound;
}

void sound_close(struct sound *sound) {
    if (sound != NULL) {
        SDL_CloseAudioDevice(sound->device);
        free(sound);
    }
}

static void start_note(struct sound *sound, const struct note *note, float volume, float pan) {
    for (struct voice *voice = sound->voices; voice < sound->voices + VOICES; voice++) {
        if (voice->note == NULL) {
            *voice = (struct voice){.note = note,
                                    .age = -note->delay,
                                    .left = volume * sqrtf(1 - pan),
                                    .right = volume * sqrtf(1 + pan)};
            return;
        }
    }
}

void sound_play(struct sound *sound, enum cue cue, float volume, float pan) {
    if (sound == NULL) {
        return;
    }
    SDL_LockAudioDevice(sound->device);
    for (size_t i = 0; i < SDL_arraysize(notes); i++) {
        if (notes[i].cue == cue) {
            start_note(sound, &notes[i], MASTER_VOLUME * volume, glm_clamp(pan, -1, 1));
        }
    }
    SDL_UnlockAudioDevice(sound->device);
}
