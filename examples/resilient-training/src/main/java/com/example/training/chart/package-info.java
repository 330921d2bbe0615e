/** Draws the losses that the host has logged. */
@NullMarked
package com.example.training.chart;

import org.jspecify.annotations.NullMarked;
