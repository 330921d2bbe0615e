/**
 * The superclasses of the proxies for I/O streams. Each abstract method crosses the wall, where the
 * static method of the same name runs it on the real stream. A reader's buffer never crosses, and
 * of a writer's only the slice that it writes.
 */
@NullMarked
package dev.cleave.boundary.io;

import org.jspecify.annotations.NullMarked;
