/* Lists all that a world holds, as its public API shows it. The listing of a release's snapshot is
 * stored beside it, so what a later release added is listed only where it is in use. */
#ifndef RETICK_TESTS_INVENTORY_H
#define RETICK_TESTS_INVENTORY_H

#include <stdio.h>

#include <retick/engine.h>

/* Sleep and the joints' reactions are left out: loading from another revision resets them. */
void write_inventory(const rtk_world *world, FILE *out);

#endif
