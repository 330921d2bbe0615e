/** Names objects across the wall, so that one object has one proxy and lives as long as it. */
@NullMarked
package dev.cleave.boundary.handle;

import org.jspecify.annotations.NullMarked;
