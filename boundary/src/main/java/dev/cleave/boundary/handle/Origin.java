package dev.cleave.boundary.handle;

/** What a proxy's handle came from. */
public interface Origin {
  /** The handle by which this knows the object of a proxy that has {@code another} origin. */
  long handleOf(Object another);
}
