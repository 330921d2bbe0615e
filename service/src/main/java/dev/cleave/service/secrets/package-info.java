/** Where secrets come from: files, a hardware module, Vault, and the broker that passes them on. */
@NullMarked
package dev.cleave.service.secrets;

import org.jspecify.annotations.NullMarked;
