package dev.cleave.enclave;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.inside.Inside;
import dev.cleave.enclave.hook.Folders;
import dev.cleave.enclave.keeper.KeeperClient;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Seccomp;
import dev.cleave.enclave.linux.ThisProcess;
import dev.cleave.enclave.net.BrokerClient;
import dev.cleave.internal.platform.Platforms;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/** The enclave's JVM starts here, already under the {@link Launcher}'s Landlock rules. */
public final class Main {
  /**
   * Set in a debug image. It is a property, so that other images lose the code that it turns on.
   */
  public static final String DEBUG_PROPERTY = "cleave.debug";

  /** Set in an image with shields, where what is printed may quote the data. */
  public static final String QUIET_PROPERTY = "cleave.quiet";

  private static final int REFUSED = 1;

  /** The enclave's last words cannot take the channel. */
  private static final PrintStream diagnostics = System.err;

  private Main() {}

  /** Each argument names a protection that the kernel may lack. */
  public static void main(String[] args) throws InterruptedException {
    try {
      ThisProcess.forbidInspection();
      ThisProcess.unsetVariable(Launcher.LOCALE);
      Grants grants = Grants.read(new File("."));
      for (String name : grants.of(Grants.Kind.ENV)) {
        ThisProcess.renameVariable(Grants.ENVIRONMENT_PREFIX + name, name);
      }
      if (Boolean.getBoolean(Launcher.BROKER_PROPERTY)) {
        BrokerClient.install();
      }
      Transport transport = Descriptors.transport();
      int hosts = Descriptors.hosts();
      if (hosts >= 0) {
        Inside.admitThrough(new ServiceDoor(hosts, diagnostics));
      }
      if (Boolean.getBoolean(Platforms.PROPERTY)) {
        // A service without its root is of no use, and its administrator should hear so now. A
        // guest's verifier needs the TPM's key, which this publishes.
        KeeperClient.install(hosts >= 0 || Descriptors.inGuest());
      }
      if (Boolean.getBoolean(DEBUG_PROPERTY)) {
        // A debugger needs sockets, and can read all that the filter would protect.
        diagnostics.println(
            "cleave: warning: insecure: this is a debug image. Anyone on this machine can attach to"
                + " it and read its secrets.");
        Call.sendFrames();
      } else {
        Protection.SECCOMP.apply(() -> Seccomp.install(grants, hosts), List.of(args));
      }
      serve(transport);
    } catch (IOException e) {
      refuse(e);
    }
  }

  /** Answers the host for good. The back end has confined this JVM, in the image's folder. */
  public static void serve(Transport transport) throws IOException, InterruptedException {
    if (Boolean.getBoolean(Folders.PROPERTY)) {
      Folders.protect(Grants.read(new File(".")));
    }
    System.setIn(InputStream.nullInputStream());
    System.setOut(console(false));
    System.setErr(console(true));
    Thread.setDefaultUncaughtExceptionHandler(Main::reportUncaught);
    Inside.start(
        transport.region(),
        transport.doorbellIn(),
        transport.doorbellOut(),
        Schema.readText(new File(".")),
        Main::stop);
    Thread.currentThread().join();
  }

  /** Ends a JVM that could not be set up. */
  public static void refuse(IOException why) {
    diagnostics.println("cleave: " + why.getMessage());
    Runtime.getRuntime().halt(REFUSED);
  }

  private static PrintStream console(boolean error) {
    return Boolean.getBoolean(QUIET_PROPERTY)
        ? new PrintStream(OutputStream.nullOutputStream())
        : new HostConsole(error);
  }

  /** Like the JVM's own report, without the enclave's stack frames. */
  private static void reportUncaught(Thread thread, Throwable failure) {
    if (Boolean.getBoolean(QUIET_PROPERTY)) {
      new HostConsole(true).println("A thread inside threw " + failure.getClass().getName());
    } else {
      System.err.println("Exception in thread \"" + thread.getName() + "\" " + failure);
    }
    Inside.log("A thread", failure);
  }

  /** Ends this process, and says why. */
  public static void stop(String reason) {
    int status = REFUSED;
    try {
      if (!reason.equals(Channel.PEER_CLOSED)) {
        diagnostics.println("cleave: the enclave stopped: " + reason);
      }
    } catch (OutOfMemoryError e) {
      status = Channel.NO_MEMORY_STATUS;
    } finally {
      Linux.exit(status);
    }
  }
}
