package dev.cleave.enclave.vm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.enclave.linux.Memory;
import dev.cleave.internal.platform.Crypto;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Plays configfs-tsm and {@code /dev/sev-guest}, by the kernel's documentation and headers. Its
 * reports hold the data where real ones do, and are not signed.
 */
final class StandInDrivers implements GuestDrivers {
  private static final String REPORTS = "/sys/kernel/config/tsm/report/";
  private static final int ENOENT = 2;
  private static final int EINVAL = 22;
  private static final int ENOTTY = 25;

  /** Empty where no driver has registered. */
  private final String provider;

  String measurement = "image";
  long policy = 0x30000;
  int firmwareStatus;
  byte[] certificates = new byte[0];
  boolean hostAnswers = true;
  boolean anotherWriter;

  private String folder;
  private byte[] inblob = new byte[0];
  private int generation;

  StandInDrivers(String provider) {
    this.provider = provider;
  }

  @Override
  public boolean makeFolder(String path) {
    if (provider.isEmpty() || !path.matches(REPORTS + "[^/]+")) {
      return false;
    }
    folder = path + "/";
    return true;
  }

  @Override
  public byte[] read(String path) throws IOException {
    String attribute = attribute(path);
    if (attribute.equals("auxblob") && isSnp() && inblob.length > 0) {
      return certificates;
    }
    return switch (attribute) {
      case "provider" -> (provider + "\n").getBytes(UTF_8);
      case "generation" -> (generation + "\n").getBytes(UTF_8);
      case "outblob" -> report();
      default -> throw new IOException(path + " cannot be read");
    };
  }

  private byte[] report() throws IOException {
    if (anotherWriter) {
      write(folder + "inblob", new byte[64]);
    }
    if (inblob.length != 64 || !hostAnswers) {
      throw new IOException("Invalid argument");
    }
    return isSnp()
        ? ByteBuffer.allocate(0x4a0).put(0x50, inblob).array()
        : ByteBuffer.allocate(5000).put(568, inblob).array();
  }

  @Override
  public void write(String path, byte[] bytes) throws IOException {
    if (!attribute(path).equals("inblob") || bytes.length > 64) {
      throw new IOException(path + " cannot be written");
    }
    inblob = bytes.clone();
    generation++;
  }

  private String attribute(String path) throws IOException {
    if (folder == null || !path.startsWith(folder)) {
      throw new IOException("there is no " + path);
    }
    return path.substring(folder.length());
  }

  @Override
  public long control(String device, long request, long argument) {
    if (!isSnp() || !device.equals("/dev/sev-guest")) {
      return -ENOENT;
    }
    long readAndWrite = 3;
    if (request != ((readAndWrite << 30) | (32 << 16) | ('S' << 8) | 1)) {
      return -ENOTTY;
    }
    ByteBuffer call = struct(argument, 32);
    if (call.get(0) == 0 || call.getLong(8) == 0 || call.getLong(16) == 0) {
      return -EINVAL;
    }
    ByteBuffer asked = struct(call.getLong(8), 32);
    assertThat(asked.getLong(0)).as("the VCEK as the root, and the reserved field").isZero();
    long fields = asked.getLong(8);
    Object[] mixed = {
      fields, asked.getInt(16), (fields & 1) == 0 ? 0 : policy, (fields & 8) == 0 ? "" : measurement
    };
    ByteBuffer response = struct(call.getLong(16), 64).putInt(0, firmwareStatus);
    if (firmwareStatus == 0) {
      response.put(0x20, Crypto.sha256(Arrays.toString(mixed).getBytes(UTF_8)));
    }
    return 0;
  }

  private boolean isSnp() {
    return provider.equals("sev_guest");
  }

  private static ByteBuffer struct(long address, int length) {
    return Memory.view(address, length).order(ByteOrder.nativeOrder());
  }
}
