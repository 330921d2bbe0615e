package dev.cleave.enclave.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.Unsafe;

/** Native memory for the arguments of system calls. Closing it frees all that it handed out. */
public final class Memory implements AutoCloseable {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private final List<Long> blocks = new ArrayList<>();

  /** Returns the address of that many zeros, aligned for any type. */
  public long zeros(int count) {
    long address = UNSAFE.allocateMemory(Math.max(1, count));
    blocks.add(address);
    UNSAFE.setMemory(address, count, (byte) 0);
    return address;
  }

  public long bytes(byte[] bytes) {
    long address = zeros(bytes.length);
    view(address, bytes.length).put(bytes);
    return address;
  }

  /** A C string in UTF-8. */
  public long text(String text) {
    return bytes((text + '\0').getBytes(UTF_8));
  }

  /** An array or a struct of 64-bit words. */
  public long words(long... words) {
    long address = zeros(words.length * Long.BYTES);
    for (int i = 0; i < words.length; i++) {
      UNSAFE.putLong(address + (long) i * Long.BYTES, words[i]);
    }
    return address;
  }

  public static int intAt(long address) {
    return UNSAFE.getInt(address);
  }

  /** A buffer that must not be used once its memory is freed. */
  public static ByteBuffer view(long address, int count) {
    return SharedSecrets.getJavaNioAccess().newDirectByteBuffer(address, count);
  }

  @Override
  public void close() {
    for (long address : blocks) {
      UNSAFE.freeMemory(address);
    }
    blocks.clear();
  }
}
