/* One world of rigid bodies. <retick/api.h> has the rules of the whole API. */
#ifndef RETICK_ENGINE_H
#define RETICK_ENGINE_H

#include <retick/allocator.h>
#include <retick/baked.h>
#include <retick/body.h>
#include <retick/character.h>
#include <retick/contact_rules.h>
#include <retick/draw.h>
#include <retick/event.h>
#include <retick/fields.h>
#include <retick/file.h>
#include <retick/fixed.h>
#include <retick/history.h>
#include <retick/hull.h>
#include <retick/joint.h>
#include <retick/mesh.h>
#include <retick/profile.h>
#include <retick/query.h>
#include <retick/ragdoll.h>
#include <retick/scene.h>
#include <retick/shortcuts.h>
#include <retick/snapshot.h>
#include <retick/threads.h>
#include <retick/vehicle.h>
#include <retick/world.h>

#endif
