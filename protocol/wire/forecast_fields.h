/* A forecast as JSON. */
#ifndef PROTOCOL_WIRE_FORECAST_FIELDS_H
#define PROTOCOL_WIRE_FORECAST_FIELDS_H

#include "common/forecast.h"
#include "protocol/schema/schema.h"

extern const struct codec codec_forecast; /* const struct forecast *, or NULL */

#endif
