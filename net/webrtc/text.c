#include "net/webrtc/text.h"

#include <string.h>

#include <glib.h>

char *rtk_base64_write(const void *bytes, size_t size) {
    char *text = g_base64_encode(bytes, size);
    text[strcspn(text, "=")] = '\0';
    return g_strdelimit(g_strdelimit(text, "+", '-'), "/", '_');
}

bool rtk_base64_read(const char *text, void *bytes, size_t capacity, size_t *size) {
    static const char *const PADDING[] = {"", "", "==", "="};
    char *standard = g_strconcat(text, PADDING[strlen(text) % 4], NULL);
    gsize count = 0;
    guchar *decoded =
        g_base64_decode(g_strdelimit(g_strdelimit(standard, "-", '+'), "_", '/'), &count);
    /* GLib passes over what it does not know. Writing the bytes again shows that up. */
    char *again = rtk_base64_write(decoded, count);
    bool valid = count <= capacity && strcmp(again, text) == 0;
    if (valid && count > 0) {
        memcpy(bytes, decoded, count);
    }
    *size = valid ? count : 0;
    g_free(again);
    g_free(decoded);
    g_free(standard);
    return valid;
}

bool rtk_base64_read_exactly(const char *text, void *bytes, size_t size) {
    size_t found = 0;
    return rtk_base64_read(text, bytes, size, &found) && found == size;
}

const char *rtk_json_text(const cJSON *object, const char *member) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, member));
    return text != NULL ? text : "";
}

bool rtk_json_copy_text(const cJSON *object, const char *member, char *text, size_t capacity) {
    return g_strlcpy(text, rtk_json_text(object, member), capacity) < capacity;
}

bool rtk_json_copy_bytes(const cJSON *object, const char *member, void *bytes, size_t size) {
    return rtk_base64_read_exactly(rtk_json_text(object, member), bytes, size);
}

cJSON *rtk_json_message(const char *type) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "type", type);
    return object;
}

void rtk_json_add_bytes(cJSON *object, const char *member, const void *bytes, size_t size) {
    char *text = rtk_base64_write(bytes, size);
    cJSON_AddStringToObject(object, member, text);
    g_free(text);
}

char *rtk_json_finish(cJSON *object) {
    char *printed = cJSON_PrintUnformatted(object);
    char *text = g_strdup(printed);
    cJSON_free(printed);
    cJSON_Delete(object);
    return text;
}
