#pragma once

#include "tl-panel.h"

/* tl-panel.c */
void tl_panel_set_shading (TlPanel *self, TlShading *shading);

/* tl-panel-timing.c */
void tl_panel_init_timing (TlPanel *self);
void tl_panel_update_timing (TlPanel *self, const TlIndex *model);
