/**
 * Generates the proxies, dispatchers and codecs, and makes the few changes that application classes
 * need.
 */
@NullMarked
package dev.cleave.partition.rewrite;

import org.jspecify.annotations.NullMarked;
