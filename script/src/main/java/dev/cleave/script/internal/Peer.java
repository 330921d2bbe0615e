package dev.cleave.script.internal;

/** One side of a script, as the other sees it. */
public interface Peer {
  /** Takes the tape of a request, and returns that of its reply. */
  byte[] serve(byte[] request);
}
