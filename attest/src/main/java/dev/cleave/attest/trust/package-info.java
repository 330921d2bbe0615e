/** What every kind of evidence needs: signatures, chains to a root, and a record of findings. */
@NullMarked
package dev.cleave.attest.trust;

import org.jspecify.annotations.NullMarked;
