/** What the build and the shields agree on. It is no API. */
@NullMarked
package dev.cleave.shield.internal;

import org.jspecify.annotations.NullMarked;
