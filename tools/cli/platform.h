/* What the command asks of the operating system before it starts. */
#ifndef RETICK_TOOLS_PLATFORM_H
#define RETICK_TOOLS_PLATFORM_H

/* Returns main()'s arguments in UTF-8, which on Windows they are not, and sets their count. */
char **platform_arguments(int *count, char **arguments);

/* Makes a write past the limit on a file's size fail with a cause, instead of ending the program.
 */
void platform_survive_size_limit(void);

#endif
