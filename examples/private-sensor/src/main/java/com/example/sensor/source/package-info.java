/** Stands in for a microphone on a serial line. */
@NullMarked
package com.example.sensor.source;

import org.jspecify.annotations.NullMarked;
