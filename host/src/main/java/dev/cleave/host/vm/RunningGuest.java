package dev.cleave.host.vm;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.channel.Mirror;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.boundary.vm.Share;
import dev.cleave.boundary.vm.Wiring;
import dev.cleave.host.Backend;
import dev.cleave.host.Launch;
import dev.cleave.host.child.EnclaveProcess;
import dev.cleave.host.child.Helpers;
import dev.cleave.host.child.RegionFile;
import dev.cleave.host.vm.files.FileServer;
import dev.cleave.host.vm.files.Names;
import dev.cleave.internal.Settings;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One boot of a guest: QEMU, its TPM, and the threads that serve it. */
final class RunningGuest implements Backend.Running {
  /** In a guest only the kernel sends that signal, when memory has run out. */
  private static final int KILLED = 128 + 9;

  private final long patience = Settings.nanos("vm-boot-timeout", TimeUnit.MINUTES.toNanos(3));
  private final Launch launch;
  private final Guest guest;
  private final Grants grants;
  private final ControlServer control;
  private final RegionFile region;
  private final Sockets sockets;

  /** Counted down when the enclave has answered, or will not. */
  private final CountDownLatch settled = new CountDownLatch(1);

  /** A copy of the TPM's seeds must not outlast a host that is stopped during the boot. */
  private final Thread tidy = new Thread(this::unlink, "cleave-tidy");

  private volatile @Nullable EnclaveProcess qemu;
  private volatile @Nullable Process tpm;
  private volatile boolean booted;
  private volatile boolean late;

  RunningGuest(Launch launch, Guest guest, Grants grants) throws IOException {
    this.launch = launch;
    this.guest = guest;
    this.grants = grants;
    control = new ControlServer(launch, grants, this::onBoot);
    region = RegionFile.create(Wiring.REGION_BYTES);
    sockets = new Sockets(requireNonNull(region.path().getParent()));
  }

  void boot(boolean kvm, List<Path> devices) throws IOException {
    try {
      Runtime.getRuntime().addShutdownHook(tidy);
    } catch (IllegalStateException shuttingDown) {
      // A hook has started this guest, and waits for it.
    }
    try {
      if (guest.tpm()) {
        tpm = Swtpm.start(launch.image(), ControlServer.shelf(launch), sockets);
      }
      Sockets.Door requests = sockets.listen(sockets.control());
      if (!Share.of(grants, Names::granted).isEmpty()) {
        Sockets.Door files = sockets.listen(sockets.files());
        Helpers.start(() -> serveFiles(files));
      }
      List<String> arguments = Qemu.arguments(guest, grants, kvm, region.path(), sockets, devices);
      qemu = EnclaveProcess.start(Tool.QEMU.guarded(launch.image(), arguments), region);
      Helpers.start(() -> control.serve(requests));
      Helpers.start(this::watch);
    } catch (IOException | RuntimeException e) {
      release();
      throw e;
    }
  }

  private void serveFiles(Sockets.Door door) {
    try (SocketChannel port = door.accept()) {
      new FileServer(grants, port).serve();
    } catch (IOException guestHasEnded) {
      // So has this job.
    }
  }

  private void watch() {
    try {
      if (!settled.await(patience, TimeUnit.NANOSECONDS)) {
        late = true;
        requireNonNull(qemu).handle().destroyForcibly();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The guest has run no trusted code yet, and QEMU has opened all that it needs. */
  private void onBoot() throws IOException {
    booted = true;
    unlink();
    Tool.QEMU.requireGuarded(requireNonNull(qemu).handle());
    Process running = tpm;
    if (running != null) {
      Tool.SWTPM.requireGuarded(running.toHandle());
    }
  }

  @Override
  public Transport transport() {
    Transport pipes = requireNonNull(qemu).transport();
    return guest.shared() ? pipes : Mirror.over(Side.HOST, pipes.doorbellIn(), pipes.doorbellOut());
  }

  @Override
  public void ready() {
    settled.countDown();
    requireNonNull(qemu).ready();
  }

  @Override
  public String stop(Throwable cause) {
    try {
      return requireNonNull(qemu).stop(cause, this::ending);
    } finally {
      release();
    }
  }

  private String ending(int status) {
    if (late) {
      return "did not answer within "
          + TimeUnit.NANOSECONDS.toSeconds(patience)
          + " s; run cleave doctor --backend vm, or raise CLEAVE_VM_BOOT_TIMEOUT";
    } else if (control.status == KILLED) {
      return "used up its guest's memory; raise memory in cleave.toml";
    } else if (control.status != ControlServer.RUNNING) {
      return EnclaveProcess.ending(control.status);
    } else if (status != 0) {
      return EnclaveProcess.ending(status);
    }
    return booted
        ? "lost its guest"
        : "did not boot; build it with a distribution's kernel, such as linux-image-cloud-amd64";
  }

  private void unlink() {
    sockets.unlink();
    region.unlink();
    try {
      Runtime.getRuntime().removeShutdownHook(tidy);
    } catch (IllegalStateException shuttingDown) {
      // It finds nothing left.
    }
  }

  private void release() {
    settled.countDown();
    sockets.close();
    unlink();
    Process running = tpm;
    if (running != null) {
      running.destroyForcibly();
    }
  }
}
