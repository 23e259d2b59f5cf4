/* Takes from an SSH guest's client the rights that it has no use for. Guest mode already asks for
 * none of them; this is in case a guest finds a way to make it. */
#ifndef CLIENT_SYSTEM_CONFINEMENT_H
#define CLIENT_SYSTEM_CONFINEMENT_H

/* For good. Descriptors that are open keep working. With Landlock, no file can be opened or run,
 * no address dialled and no other process signalled, as far as the kernel's version goes.
 * Without it, there are only the limits of common/os/resource_limits.h. */
void confinement_begin(void);

#endif
