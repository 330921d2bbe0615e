package dev.cleave.boundary;

/**
 * What the enclave lets the host make it allocate.
 *
 * @param messageBytes in one call or reply
 * @param objects in one call or reply
 * @param depth of objects within objects
 * @param handles that each side may hold to the other's objects
 * @param threads that run calls from platform threads
 * @param virtualThreads that run calls from virtual threads
 */
public record Limits(
    int messageBytes, int objects, int depth, int handles, int threads, int virtualThreads) {
  public static final int MAX_HANDLES = 1 << 24;

  /** The host trusts its enclave. */
  public Limits at(Side side) {
    int all = Integer.MAX_VALUE;
    return side == Side.ENCLAVE
        ? this
        : new Limits(Message.MAX_BYTES, all, all, handles, threads, virtualThreads);
  }

  public static Refusal exceeded(String what, long limit, String key) {
    return new Refusal(
        what + " over the limit of " + limit + "; raise " + key + " under [limits] in cleave.toml");
  }
}
