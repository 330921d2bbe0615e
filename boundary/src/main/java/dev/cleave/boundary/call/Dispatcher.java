package dev.cleave.boundary.call;

/** Runs the calls that arrive. The build generates one for each class that has entries. */
public interface Dispatcher {
  /** Reads the arguments, calls {@link Call#accept}, runs the member and writes its result. */
  void dispatch(int entry, Call call) throws Throwable;
}
