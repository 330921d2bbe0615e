/** Tells when a room was loud, and never hears it. */
@NullMarked
package com.example.sensor.app;

import org.jspecify.annotations.NullMarked;
