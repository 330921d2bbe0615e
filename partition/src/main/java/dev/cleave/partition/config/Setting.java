package dev.cleave.partition.config;

/** A value that the user typed, with where: a file and line, or an option. */
public record Setting(String value, String place) {}
