/** A protected folder: files for ordinary NIO code, all kept in one store. */
@NullMarked
package dev.cleave.store.internal.folder;

import org.jspecify.annotations.NullMarked;
