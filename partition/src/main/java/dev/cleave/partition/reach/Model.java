package dev.cleave.partition.reach;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Site;

/** Teaches the solver one way in which code is reached other than by a plain instruction. */
public interface Model {
  default void onSite(Solver solver, Site site) {}

  default void onInstance(Solver solver, JavaClass type, Reason reason) {}

  default void onInitialized(Solver solver, JavaClass type, Reason reason) {}
}
