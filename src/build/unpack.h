// Checks vaults, and takes them apart.
#pragma once

#include "base/findings.h"
#include "content/vault.h"

// Reports each entry that is damaged, or whose path is not plain. `path` is the vault's.
bool verify_vault(Findings *findings, const Vault *vault, const char *path);

// Writes nothing unless the whole vault verifies and no path leads out of `folder`, even through a link. Files that are
// there and differ are errors too, unless `overwrite`.
bool unpack_vault(Findings *findings, const Vault *vault, const char *path, const char *folder, bool overwrite);
