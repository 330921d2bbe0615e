package dev.cleave.enclave.sgx;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.channel.Layout;
import dev.cleave.boundary.channel.Mirror;
import dev.cleave.boundary.channel.MixedStream;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.enclave.Descriptors;
import dev.cleave.enclave.Launcher;
import dev.cleave.enclave.Main;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.enclave.linux.Streams;
import dev.cleave.enclave.linux.Syscall;
import dev.cleave.enclave.linux.ThisProcess;
import dev.cleave.enclave.net.BrokerClient;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.Platforms;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** The enclave's JVM starts here, on Gramine and in the image's folder. */
public final class GramineMain {
  /** Set where the sides share no memory. */
  public static final String SERIAL_PROPERTY = "cleave.sgx.serial";

  /** Where the manifest mounts the shared region. */
  public static final String REGION = "/dev/cleave-region";

  public static final String ATTESTATION = "/dev/attestation";

  /** What the manifest sets for the C library. Trusted code does not see them. */
  private static final List<String> VARIABLES =
      List.of("LC_CTYPE", "LD_LIBRARY_PATH", "MALLOC_ARENA_MAX");

  private static final int FROM_HOST = 100;
  private static final int O_RDONLY = 0;
  private static final int O_RDWR = 2;

  private GramineMain() {}

  public static void main(String[] args) throws InterruptedException {
    try {
      for (String name : VARIABLES) {
        ThisProcess.unsetVariable(name);
      }
      Grants grants = Grants.read(new File("."));
      for (String name : grants.of(Grants.Kind.ENV)) {
        ThisProcess.renameVariable(Grants.ENVIRONMENT_PREFIX + name, name);
      }
      if (Boolean.getBoolean(Launcher.BROKER_PROPERTY)) {
        BrokerClient.installWithin(grants);
      }
      if (Boolean.getBoolean(Platforms.PROPERTY)) {
        Platforms.install(
            new SgxPlatform(
                new File(ATTESTATION),
                new HostShelf(),
                System.getProperty(SgxPlatform.PRODUCT_PROPERTY, Identity.NONE),
                Integer.parseInt(System.getProperty(SgxPlatform.VERSION_PROPERTY, "0"))));
      }
      if (Boolean.getBoolean(Main.DEBUG_PROPERTY)) {
        System.err.println(
            "cleave: warning: insecure: this is a debug enclave. Anyone on this machine can attach"
                + " to it and read its secrets.");
        Call.sendFrames();
      }
      Main.serve(transport());
    } catch (IOException e) {
      Main.refuse(e);
    }
  }

  /** Gramine has one stream out, which the channel shares with all that the JVM prints. */
  private static Transport transport() throws IOException {
    Linux.require(Syscall.DUP3, 0, FROM_HOST, 0);
    Linux.require(Syscall.DUP3, Linux.requireOpen("/dev/null", O_RDONLY), 0, 0);
    InputStream in = Streams.reading(FROM_HOST);
    OutputStream out = MixedStream.writer(Streams.writing(1));
    return Boolean.getBoolean(SERIAL_PROPERTY)
        ? Mirror.over(Side.ENCLAVE, in, out)
        : new Transport(region(), in, out);
  }

  private static ByteBuffer region() throws IOException {
    long address = Descriptors.mapRegion(Linux.requireOpen(REGION, O_RDWR));
    return Memory.view(address, Layout.REGION_BYTES);
  }
}
