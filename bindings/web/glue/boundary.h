/* Where C meets JavaScript. The glue also compiles for other platforms, so that their tools can
 * check it. src/boundary/module.ts is the other side. */
#ifndef RETICK_WEB_BOUNDARY_H
#define RETICK_WEB_BOUNDARY_H

#include <stdint.h>

/* Names a function that JavaScript calls as `name`. */
#ifdef __wasm__
#define WEB_EXPORT(name) __attribute__((export_name(#name))) web_##name
#define WEB_IMPORT(name) __attribute__((import_module("retick"), import_name(#name))) web_##name
#else
#define WEB_EXPORT(name) web_##name
#define WEB_IMPORT(name) web_##name
#endif

typedef void web_function(void);

/* Calls a hook of the JavaScript object that `user` stands for. The answer may be a number. */
void *WEB_IMPORT(hook)(void *user, uint32_t index, uintptr_t a, uintptr_t b, uintptr_t c,
                       uintptr_t d, uintptr_t e, uintptr_t f);

#endif
