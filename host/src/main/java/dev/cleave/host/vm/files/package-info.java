/** Serves the granted files to a guest, in the protocol of FUSE. */
@NullMarked
package dev.cleave.host.vm.files;

import org.jspecify.annotations.NullMarked;
