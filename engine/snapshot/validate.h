/* The checks that loading and validation share. */
#ifndef RETICK_ENGINE_VALIDATE_H
#define RETICK_ENGINE_VALIDATE_H

#include "engine/snapshot/record_codec.h"

/* That there are settings, and not too many bodies or joints. */
rtk_status rtk_check_counts(const store *records, const char *where, rtk_error *error);

/* The kind's own check, which fills in the record's caches. */
record_fault rtk_check_record(const store *records, record_name name, void *record);

#endif
