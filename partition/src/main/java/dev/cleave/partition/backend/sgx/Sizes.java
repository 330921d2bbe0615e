package dev.cleave.partition.backend.sgx;

/**
 * How large an enclave is. With SGX2 neither figure is taken from the machine in advance.
 *
 * @param bytes its range of addresses, a power of two
 * @param threads the slots that it starts with. Gramine adds more when they run out.
 */
record Sizes(long bytes, int threads) {
  static final long MIB = 1 << 20;
  static final long CODE_CACHE_BYTES = 128 * MIB;
  static final long CLASS_SPACE_BYTES = 256 * MIB;

  /** Metaspace, the C library's arenas, the libraries and Gramine. */
  private static final long OTHER_BYTES = 640 * MIB;

  private static final long WORKER_STACK_BYTES = 16 * MIB;

  /** The JVM's own, Gramine's, and the listeners at the doorbell. */
  private static final int FIXED_THREADS = 32;

  private static final long HEAP_BYTES_PER_THREAD = 8 * MIB;
  private static final int MOST_THREADS = 256;

  /** {@code calls} is how many may be in progress. */
  static Sizes of(long heap, int calls) {
    int threads = (int) Math.min(MOST_THREADS, FIXED_THREADS + heap / HEAP_BYTES_PER_THREAD);
    // Direct buffers may take as much as the heap.
    long needed =
        2 * heap
            + CODE_CACHE_BYTES
            + CLASS_SPACE_BYTES
            + OTHER_BYTES
            + (FIXED_THREADS + calls) * WORKER_STACK_BYTES;
    return new Sizes(Long.highestOneBit(needed - 1) << 1, threads);
  }
}
