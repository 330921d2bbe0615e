/** A notary that signs with a key which its host never sees. */
@NullMarked
package com.example.custody.app;

import org.jspecify.annotations.NullMarked;
