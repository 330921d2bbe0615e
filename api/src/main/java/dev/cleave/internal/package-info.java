/** How the runtime backs the API. Not for applications: it may change in any release. */
@NullMarked
package dev.cleave.internal;

import org.jspecify.annotations.NullMarked;
