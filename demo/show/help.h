#ifndef DEMO_SHOW_HELP_H
#define DEMO_SHOW_HELP_H

#include "demo/app/app.h"

/* The game's controls, for the devices in use, at the bottom of the window. `extra` may be empty.
 */
void help_draw(struct app *app, struct hint extra);

#endif
