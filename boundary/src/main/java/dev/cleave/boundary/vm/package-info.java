/** What a virtual machine's guest and its host agree on. */
@NullMarked
package dev.cleave.boundary.vm;

import org.jspecify.annotations.NullMarked;
