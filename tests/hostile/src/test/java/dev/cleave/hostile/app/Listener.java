package dev.cleave.hostile.app;

/** What the enclave calls on the host. */
public interface Listener {
  int count();

  Token token();
}
