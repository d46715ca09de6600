/* Between a session's state and a TlLook, both ways. */
#pragma once

#include "tl-look.h"
#include "tl-session.h"

/* Returns: (transfer full): the state, without the files, which the window knows */
TlLook *tl_session_describe (TlSession *self);

/* Returns: (transfer full): TlShading: what each panel shows at the moment */
GPtrArray *tl_session_list_shadings (TlSession *self);

/* Shows @trace, and @compared (nullable), as @look says.
 * @shadings: TlShading: one for each view, from tl_look_shade() */
void tl_session_restore (TlSession *self, TlTrace *trace, TlTrace *compared, GPtrArray *shadings,
                         const TlLook *look);
