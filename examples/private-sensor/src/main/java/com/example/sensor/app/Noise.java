package com.example.sensor.app;

/** A stretch of loud sound, in whole seconds from the start. That is too coarse to carry speech. */
public record Noise(int from, int to) {}
