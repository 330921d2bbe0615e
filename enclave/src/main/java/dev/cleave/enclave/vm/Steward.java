package dev.cleave.enclave.vm;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.vm.Request;
import dev.cleave.boundary.vm.Share;
import dev.cleave.boundary.vm.Wiring;
import dev.cleave.enclave.Descriptors;
import dev.cleave.enclave.Launcher;
import dev.cleave.enclave.keeper.Keeper;
import dev.cleave.enclave.linux.Companion;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.enclave.linux.Syscall;
import dev.cleave.enclave.net.Broker;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Platforms;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The guest's first process. It sets up the devices, starts the enclave's JVM, is its keeper and
 * broker, and powers off when that ends.
 */
public final class Steward {
  public static final String IMAGE = "/cleave";

  /** The folder of the image that holds the kernel's modules. */
  public static final String MODULES = "system/modules";

  /** Set where files are granted. It is a property, so that other images lose that code. */
  public static final String SHARES_PROPERTY = "cleave.shares";

  /** Set where the processor gives evidence, and not a TPM. */
  public static final String CONFIDENTIAL_PROPERTY = "cleave.confidential";

  private static final int SIGNALLED = 128;
  private static final int ANY_CHILD = -1;

  /** A job whose failure ends the guest. */
  interface Job {
    void run() throws IOException, InterruptedException;
  }

  private final Grants grants = Grants.read(new File("."));
  private final Control control = new Control(Machine.port(Wiring.CONTROL));

  private Steward() throws IOException {}

  /** Each argument names a protection that the kernel may lack. */
  public static void main(String[] args) throws InterruptedException {
    run(
        () -> {
          Machine.plainErrors();
          Machine.loadModules(new File(MODULES));
          new Steward().start(List.of(args));
        });
    Thread.currentThread().join();
  }

  static Thread run(Job job) {
    Thread thread =
        new Thread(
            () -> {
              try {
                job.run();
              } catch (IOException | InterruptedException | RuntimeException | Error e) {
                System.err.println("cleave: " + (e instanceof IOException ? e.getMessage() : e));
                Machine.powerOff();
                Linux.exit(1);
              }
            });
    thread.start();
    return thread;
  }

  private void start(List<String> optional) throws IOException, InterruptedException {
    PacketReader hello = control.ask(Control.request(Request.HELLO, ""));
    Machine.setClock(hello.number());
    List<String> identity = List.of(hello.text(), hello.text(), hello.text(), hello.text());
    List<String> variables = new ArrayList<>(List.of(Launcher.UTF_8_LOCALE));
    for (String name : grants.of(Grants.Kind.ENV)) {
      if (hello.flag()) {
        variables.add(Grants.ENVIRONMENT_PREFIX + name + "=" + hello.text());
      }
    }
    if (Boolean.getBoolean(SHARES_PROPERTY)) {
      mountShares(hello);
    }
    int port = Wiring.FIRST_DEVICE;
    for (String device : Wiring.devices(grants)) {
      Machine.attach(port++, device);
    }
    boolean shared = Descriptors.SHARED.equals(System.getProperty(Descriptors.TRANSPORT_PROPERTY));
    Descriptors.passOn(Machine.port(Wiring.DOORBELL), shared ? Machine.region() : -1);
    Machine.awaitEntropy();

    List<Job> companions = new ArrayList<>();
    if (Boolean.getBoolean(Launcher.BROKER_PROPERTY)) {
      Uplink uplink = new Uplink(control);
      companions.add(
          companion(Companion.BROKER, Companion.PACKETS, () -> Broker.serve(grants, uplink)));
    }
    if (Boolean.getBoolean(Platforms.PROPERTY)) {
      if (Boolean.getBoolean(CONFIDENTIAL_PROPERTY)) {
        Machine.mount("configfs", "/sys/kernel/config", 0, "");
      }
      GuestPlatform platform = new GuestPlatform(identity, control);
      companions.add(companion(Companion.PLATFORM, Companion.STREAM, () -> Keeper.serve(platform)));
    }
    // On a thread of its own, which ends with its confinement.
    run(() -> Confinement.start(grants, variables, optional)).join();
    companions.forEach(Steward::run);
    control.ask(Control.request(Request.EXIT, "").number(awaitEnd()));
    Machine.powerOff();
  }

  private void mountShares(PacketReader hello) throws IOException {
    Mounts mounts = new Mounts();
    List<Share> shares = Share.of(grants);
    for (int i = 0; i < shares.size(); i++) {
      if (hello.flag()) {
        mounts.add(i, shares.get(i), hello.flag());
      }
    }
  }

  /** The job comes after the enclave has started, and so has inherited its end of the socket. */
  private static Job companion(int descriptor, int kind, Job job) throws IOException {
    int own = Companion.pair(descriptor, kind);
    return () -> {
      Linux.require(Syscall.DUP3, own, descriptor, 0);
      job.run();
    };
  }

  private static int awaitEnd() throws IOException {
    try (Memory memory = new Memory()) {
      long status = memory.zeros(Integer.BYTES);
      Linux.require(Syscall.WAIT4, ANY_CHILD, status);
      int signal = Memory.intAt(status) & 0x7f;
      return signal != 0 ? SIGNALLED + signal : Memory.intAt(status) >> 8;
    }
  }
}
