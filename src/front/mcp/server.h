#pragma once

#include "front/mcp/tools.h"

// The reply to one line from the client, for the caller to release. NULL when none is due.
json_t *mcp_reply(Arena *arena, const ToolSession *session, Bytes line);
