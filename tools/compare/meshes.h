/* Retick's meshes as the arrays that a game would give to any engine. */
#ifndef RETICK_TOOLS_MESHES_H
#define RETICK_TOOLS_MESHES_H

#include <retick/body.h>

#include "tools/compare/peer.h"

/* Shapes of one geometry and scale share a mesh. False if it has a material of its own. */
bool describe_mesh(peer_scene *scene, rtk_geometry geometry, peer_shape *shape);

void release_meshes(peer_scene *scene);

#endif
