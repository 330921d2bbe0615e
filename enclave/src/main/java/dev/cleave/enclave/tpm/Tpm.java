package dev.cleave.enclave.tpm;

import dev.cleave.internal.platform.Crypto;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * One use of a TPM, under the owner's storage key, with empty passwords. Closing it flushes what it
 * loaded. The layouts are those of the TPM 2.0 Library, parts 2 and 3.
 */
final class Tpm implements AutoCloseable {
  /** A keyed-hash object that holds data: fixedTPM, fixedParent, userWithAuth and noDA. */
  static final byte[] SEALED = hex("0008 000b 00000452 0000 0010 0000");

  /** A P-256 key that signs with ECDSA and SHA-256, and is restricted to what the TPM attests. */
  static final byte[] ATTESTING = hex("0023 000b 00050472 0000 0010 0018000b 0003 0010 0000 0000");

  /** A P-256 storage key with AES-128-CFB. One template always gives one TPM the same key. */
  private static final byte[] STORAGE =
      hex("0023 000b 00030472 0000 000600800043 0010 0003 0010 0000 0000");

  /**
   * An HMAC key, around its policy's digest: fixedTPM, fixedParent, sensitiveDataOrigin,
   * adminWithPolicy, noDA and sign. It lacks userWithAuth, so only the policy opens it.
   */
  private static final byte[] BOUND_BEFORE = hex("0008 000b 000404b2");

  private static final byte[] BOUND_AFTER = hex("0005 000b 0000");

  private static final int OWNER = 0x40000001;
  private static final int NULL_HANDLE = 0x40000007;
  private static final int EMPTY_PASSWORD = 0x40000009;
  private static final int NO_HANDLE = 0;
  private static final short NO_SESSIONS = (short) 0x8001;
  private static final short SESSIONS = (short) 0x8002;
  private static final short NO_ALGORITHM = 0x10;
  private static final short SHA256 = 0x0b;
  private static final byte POLICY_SESSION = 1;
  private static final byte CONTINUE_SESSION = 1;
  private static final int PCRS = 24;
  private static final int NONCE_BYTES = 32;

  private static final int NV_DEFINE_SPACE = 0x12a;
  private static final int NV_INCREMENT = 0x134;
  private static final int NV_READ = 0x14e;
  private static final int NV_READ_PUBLIC = 0x169;
  private static final int CREATE_PRIMARY = 0x131;
  private static final int CREATE = 0x153;
  private static final int HMAC = 0x155;
  private static final int LOAD = 0x157;
  private static final int QUOTE = 0x158;
  private static final int UNSEAL = 0x15e;
  private static final int FLUSH_CONTEXT = 0x165;
  private static final int START_AUTH_SESSION = 0x176;
  private static final int PCR_READ = 0x17e;
  private static final int POLICY_PCR = 0x17f;
  private static final int POLICY_GET_DIGEST = 0x189;

  /** The first handle names nothing. */
  private static final int NO_SUCH_HANDLE = 0x18b;

  /** Yielded, testing, NV writes that come too fast, and retry. */
  private static final List<Integer> TRY_AGAIN = List.of(0x908, 0x90a, 0x920, 0x922);

  private static final int TRIES = 50;
  private static final long PAUSE_NANOS = 20_000_000;

  /** An object as it is kept outside, encrypted by the TPM. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
  record Wrapped(byte[] privatePart, byte[] publicPart) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
  record Quote(byte[] attested, byte[] signature, byte[] pcrValues) {}

  private final Device device;
  private final List<Integer> loaded = new ArrayList<>();
  private int storageKey = NO_HANDLE;

  Tpm(String path) throws IOException {
    device = new Device(path);
  }

  private int storageKey() throws IOException {
    if (storageKey == NO_HANDLE) {
      storageKey = keep(send(CREATE_PRIMARY, OWNER, creation(STORAGE, new byte[0])));
    }
    return storageKey;
  }

  Wrapped create(byte[] template, byte[] data) throws IOException {
    ByteBuffer reply = parameters(send(CREATE, storageKey(), creation(template, data)));
    return new Wrapped(sized(reply), sized(reply));
  }

  /** No password, the data, the template, no outside information and no PCRs. */
  private static ByteBuffer creation(byte[] template, byte[] data) {
    ByteBuffer out = buffer().putChar((char) (data.length + 4)).putChar((char) 0);
    return putSized(putSized(out, data), template).putChar((char) 0).putInt(0);
  }

  int load(Wrapped object) throws IOException {
    ByteBuffer out = putSized(putSized(buffer(), object.privatePart()), object.publicPart());
    return keep(send(LOAD, storageKey(), out));
  }

  byte[] unseal(int object) throws IOException {
    return sized(parameters(send(UNSEAL, object, buffer())));
  }

  /** A set of PCRs has one bit for each, and is always of the SHA-256 bank. */
  Quote quote(int key, byte[] data, int pcrs) throws IOException {
    ByteBuffer out = putSelection(putSized(buffer(), data).putShort(NO_ALGORITHM), pcrs);
    ByteBuffer reply = parameters(send(QUOTE, key, out));
    byte[] attested = sized(reply);
    byte[] signature = new byte[reply.remaining()];
    reply.get(signature);

    ByteBuffer values = buffer();
    for (int index = 0; index < PCRS; index++) {
      if ((pcrs & (1 << index)) != 0) {
        values.put(pcr(index));
      }
    }
    return new Quote(attested, signature, written(values));
  }

  /** Empty if the TPM has no SHA-256 bank. */
  byte[] pcr(int index) throws IOException {
    ByteBuffer selection = putSelection(buffer(), 1 << index);
    int echoed = Integer.BYTES + selection.position();
    ByteBuffer reply = send(PCR_READ, NO_HANDLE, selection);
    return reply.position(reply.position() + echoed).getInt() == 0 ? new byte[0] : sized(reply);
  }

  /**
   * An HMAC under a key that the TPM derives from its seed and from what these PCRs hold now, and
   * uses only while they hold it. The key is a primary one, so there is no file in which a host
   * could plant a key that it knows.
   */
  byte[] hmacBoundTo(int pcrs, byte[] data) throws IOException {
    ByteBuffer start = buffer().putInt(NULL_HANDLE).putInt(NULL_HANDLE);
    putSized(start, Crypto.random(NONCE_BYTES)).putChar((char) 0).put(POLICY_SESSION);
    int session =
        keep(send(START_AUTH_SESSION, NO_HANDLE, start.putShort(NO_ALGORITHM).putShort(SHA256)));
    send(POLICY_PCR, NO_HANDLE, putSelection(buffer().putInt(session).putChar((char) 0), pcrs));
    byte[] policy = sized(send(POLICY_GET_DIGEST, NO_HANDLE, buffer().putInt(session)));
    byte[] template = written(putSized(buffer().put(BOUND_BEFORE), policy).put(BOUND_AFTER));
    int key = keep(send(CREATE_PRIMARY, OWNER, creation(template, new byte[0])));
    return sized(parameters(send(HMAC, key, session, putSized(buffer(), data).putShort(SHA256))));
  }

  /** The attributes of an NV index, or 0 if it is not defined. */
  int attributes(int index) throws IOException {
    ByteBuffer reply = send(NV_READ_PUBLIC, NO_HANDLE, buffer().putInt(index));
    // After the size, the index and the name's algorithm.
    return reply.hasRemaining() ? reply.getInt(reply.position() + 8) : 0;
  }

  /** An index of 8 bytes, with no password and no policy. */
  void define(int index, int attributes) throws IOException {
    ByteBuffer area = buffer().putInt(index).putShort(SHA256).putInt(attributes);
    area.putChar((char) 0).putChar((char) Long.BYTES);
    send(NV_DEFINE_SPACE, OWNER, putSized(buffer().putChar((char) 0), written(area)));
  }

  void increment(int index) throws IOException {
    send(NV_INCREMENT, index, buffer());
  }

  long count(int index) throws IOException {
    ByteBuffer range = buffer().putChar((char) Long.BYTES).putChar((char) 0);
    return ByteBuffer.wrap(sized(parameters(send(NV_READ, index, range)))).getLong();
  }

  private static ByteBuffer putSelection(ByteBuffer out, int pcrs) {
    out.putInt(1).putShort(SHA256).put((byte) (PCRS / 8));
    return out.put((byte) pcrs).put((byte) (pcrs >> 8)).put((byte) (pcrs >> 16));
  }

  private static byte[] written(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.position()];
    buffer.get(0, bytes);
    return bytes;
  }

  private int keep(ByteBuffer reply) {
    loaded.add(reply.getInt());
    return loaded.getLast();
  }

  private ByteBuffer send(int code, int handle, ByteBuffer parameters) throws IOException {
    return send(code, handle, EMPTY_PASSWORD, parameters);
  }

  /** Returns what follows the response's header. The session authorizes the handle. */
  private ByteBuffer send(int code, int handle, int session, ByteBuffer parameters)
      throws IOException {
    ByteBuffer out =
        buffer().putShort(handle == NO_HANDLE ? NO_SESSIONS : SESSIONS).putInt(0).putInt(code);
    if (code == NV_INCREMENT || code == NV_READ) {
      // The index authorizes its own use.
      out.putInt(handle);
    }
    if (handle != NO_HANDLE) {
      // Nine bytes follow the size: the session, no nonce, the attributes and no HMAC.
      out.putInt(handle).putInt(9).putInt(session);
      out.putChar((char) 0).put(CONTINUE_SESSION).putChar((char) 0);
    }
    out.put(parameters.flip()).putInt(2, out.position());
    for (int tries = 1; ; tries++) {
      ByteBuffer response = device.exchange(written(out));
      int status = response.getInt(6);
      if (status == 0 || (status == NO_SUCH_HANDLE && code == NV_READ_PUBLIC)) {
        return response.position(Device.HEADER_BYTES);
      }
      if (tries == TRIES || !TRY_AGAIN.contains(status)) {
        throw new IOException(
            "The TPM answered command 0x"
                + Integer.toHexString(code)
                + " with 0x"
                + Integer.toHexString(status)
                + (code == LOAD
                    ? ". The root was made by another TPM, or this one has been cleared since."
                    : ". It must be a started TPM 2.0 whose owner hierarchy has no password."));
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private static ByteBuffer parameters(ByteBuffer reply) {
    int size = reply.getInt();
    return reply.slice(reply.position(), size);
  }

  private static ByteBuffer buffer() {
    return ByteBuffer.allocate(Device.MOST_BYTES);
  }

  private static ByteBuffer putSized(ByteBuffer out, byte[] bytes) {
    return out.putChar((char) bytes.length).put(bytes);
  }

  static byte[] sized(ByteBuffer in) {
    byte[] bytes = new byte[in.getChar()];
    in.get(bytes);
    return bytes;
  }

  static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  @Override
  public void close() throws IOException {
    try (device) {
      for (int handle : loaded) {
        send(FLUSH_CONTEXT, NO_HANDLE, buffer().putInt(handle));
      }
    }
  }
}
