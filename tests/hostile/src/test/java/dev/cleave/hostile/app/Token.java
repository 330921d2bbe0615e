package dev.cleave.hostile.app;

/** All that the program ever passes as an {@code Object}. */
public record Token(String name) {}
