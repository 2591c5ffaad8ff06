/* Bytes as text, in URL-safe base64 without padding, and the members of JSON objects. */
#ifndef RETICK_NET_WEBRTC_TEXT_H
#define RETICK_NET_WEBRTC_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cJSON.h>

#define LETTERS_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
#define BASE64_ALPHABET LETTERS_AND_DIGITS "-_"

/* Give the result to g_free(). */
char *rtk_base64_write(const void *bytes, size_t size);

/* False unless `text` is just what rtk_base64_write() makes of at most `capacity` bytes. */
bool rtk_base64_read(const char *text, void *bytes, size_t capacity, size_t *size);

/* The same for exactly `size` bytes. */
bool rtk_base64_read_exactly(const char *text, void *bytes, size_t size);

/* A member that is a string, or else "". The object may be null. */
const char *rtk_json_text(const cJSON *object, const char *member);

/* Each of these is false if the member does not fit. */
bool rtk_json_copy_text(const cJSON *object, const char *member, char *text, size_t capacity);
bool rtk_json_copy_bytes(const cJSON *object, const char *member, void *bytes, size_t size);

/* An object with a member "type". */
cJSON *rtk_json_message(const char *type);

void rtk_json_add_bytes(cJSON *object, const char *member, const void *bytes, size_t size);

/* Deletes the object, and gives its text for g_free(). Null if memory ran out. */
char *rtk_json_finish(cJSON *object);

#endif
