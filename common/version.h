/* The product's version. The Makefile reads it from here for packages and man pages. */
#ifndef COMMON_VERSION_H
#define COMMON_VERSION_H

#define LINEFALL_VERSION "1.3.0"

#endif
