/* One world through time. <retick/api.h> has the rules of the whole API. */
#ifndef RETICK_ROLLBACK_H
#define RETICK_ROLLBACK_H

#include <retick/engine.h>
#include <retick/game.h>
#include <retick/ledger.h>
#include <retick/replay.h>
#include <retick/sync_test.h>
#include <retick/timeline.h>
#include <retick/trace.h>
#include <retick/view.h>

#endif
