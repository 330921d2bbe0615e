package dev.cleave.boundary.codec;

/** How the objects of one class cross. */
public abstract sealed class Codec permits Leaf, Composite {}
