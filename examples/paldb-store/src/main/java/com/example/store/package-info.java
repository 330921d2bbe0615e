/** A PalDB store. One configuration puts its reader in an enclave, and one its writer. */
@NullMarked
package com.example.store;

import org.jspecify.annotations.NullMarked;
