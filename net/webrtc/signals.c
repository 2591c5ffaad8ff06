#include "net/webrtc/signals.h"

#include <glib.h>

#include "net/webrtc/text.h"

static const char *const TYPE_NAMES[SIGNAL_UNKNOWN] = {
    [SIGNAL_OFFER] = "offer",
    [SIGNAL_ANSWER] = "answer",
    [SIGNAL_FULL] = "full",
    [SIGNAL_CANDIDATE] = "candidate",
};

static char *write_json(const call_signal *in) {
    cJSON *object = rtk_json_message(TYPE_NAMES[in->type]);
    rtk_json_add_bytes(object, "call", &in->call, sizeof in->call);
    if (in->type == SIGNAL_OFFER) {
        rtk_json_add_bytes(object, "host", &in->key_name, sizeof in->key_name);
        cJSON_AddStringToObject(object, "sdp", in->text);
    } else if (in->type == SIGNAL_ANSWER) {
        cJSON_AddStringToObject(object, "sdp", in->text);
        rtk_json_add_bytes(object, "key", in->public_key, sizeof in->public_key);
        rtk_json_add_bytes(object, "signature", in->signature, sizeof in->signature);
    } else if (in->type == SIGNAL_CANDIDATE) {
        cJSON_AddStringToObject(object, "candidate", in->text);
    }
    return rtk_json_finish(object);
}

char *rtk_signal_seal(const tag *secret, const call_signal *in) {
    char *json = write_json(in);
    if (json == NULL) {
        return NULL;
    }
    size_t size = strlen(json);
    uint8_t *sealed = g_malloc(size + SEAL_OVERHEAD);
    bool done = rtk_keys_seal(secret, json, size, sealed);
    char *data = done ? rtk_base64_write(sealed, size + SEAL_OVERHEAD) : NULL;
    g_free(sealed);
    g_free(json);
    return data;
}

static bool read_members(const cJSON *object, call_signal *out) {
    switch (out->type) {
    case SIGNAL_OFFER:
        return rtk_json_copy_bytes(object, "host", &out->key_name, sizeof out->key_name) &&
               rtk_json_copy_text(object, "sdp", out->text, sizeof out->text);
    case SIGNAL_ANSWER:
        return rtk_json_copy_text(object, "sdp", out->text, sizeof out->text) &&
               rtk_json_copy_bytes(object, "key", out->public_key, sizeof out->public_key) &&
               rtk_json_copy_bytes(object, "signature", out->signature, sizeof out->signature);
    case SIGNAL_CANDIDATE:
        return rtk_json_copy_text(object, "candidate", out->text, CANDIDATE_CAPACITY);
    default:
        return true;
    }
}

void rtk_signal_read(const char *json, size_t size, call_signal *out) {
    cJSON *object = cJSON_ParseWithLength(json, size);
    *out = (call_signal){.type = SIGNAL_UNKNOWN};
    for (size_t i = 0; i < G_N_ELEMENTS(TYPE_NAMES); i++) {
        if (strcmp(rtk_json_text(object, "type"), TYPE_NAMES[i]) == 0) {
            out->type = (signal_type)i;
        }
    }
    if (!rtk_json_copy_bytes(object, "call", &out->call, sizeof out->call) ||
        !read_members(object, out)) {
        out->type = SIGNAL_UNKNOWN;
    }
    cJSON_Delete(object);
}

bool rtk_signal_unseal(const tag *secret, const char *data, call_signal *out) {
    size_t capacity = strlen(data);
    size_t size = 0;
    uint8_t *sealed = g_malloc(capacity);
    char *json = g_malloc0(capacity);
    bool opened = rtk_base64_read(data, sealed, capacity, &size) && size >= SEAL_OVERHEAD &&
                  rtk_keys_unseal(secret, sealed, size - SEAL_OVERHEAD, json);
    if (opened) {
        rtk_signal_read(json, size - SEAL_OVERHEAD, out);
    }
    g_free(json);
    g_free(sealed);
    return opened;
}
