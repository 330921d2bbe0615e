/** Issues and checks session tokens under a key that only the class {@code Vault} holds. */
@NullMarked
package com.example.vault;

import org.jspecify.annotations.NullMarked;
