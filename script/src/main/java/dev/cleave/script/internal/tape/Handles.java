package dev.cleave.script.internal.tape;

/** Turns what crosses by reference into handles, and back. */
public interface Handles {
  /** Marks a handle that the script gave out. */
  interface Remote {
    /** Its number, if it is one of {@code owner}'s. */
    int handleIn(Handles owner);
  }

  int export(Object callback);

  Object exported(int handle);

  Object imported(int handle);
}
