/* One world of rigid bodies. */
#ifndef RETICK_ENGINE_H
#define RETICK_ENGINE_H

#include <retick/body.h>
#include <retick/event.h>
#include <retick/history.h>
#include <retick/joint.h>
#include <retick/world.h>

#endif
