package com.example.training.network;

/** SplitMix64. Unlike the JDK's generators, it has its state in a field that a mirror can reach. */
public final class Generator {
  private long state;

  public Generator(long seed) {
    state = seed;
  }

  /** From 0 to just below the bound. */
  public int nextInt(int bound) {
    return (int) (((nextLong() >>> 32) * bound) >>> 32);
  }

  /** From -1 to just below 1. */
  float nextSigned() {
    return (nextLong() >> 40) * 0x1p-23f;
  }

  private long nextLong() {
    state += 0x9e3779b97f4a7c15L;
    long mixed = (state ^ (state >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }
}
