/**
 * What both sides of the wall share. Everything that arrives here from the peer is hostile until
 * checked.
 */
@NullMarked
package dev.cleave.boundary;

import org.jspecify.annotations.NullMarked;
