package dev.cleave.enclave.keeper;

import dev.cleave.enclave.Main;
import dev.cleave.enclave.linux.Companion;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.ThisProcess;
import dev.cleave.enclave.tpm.TpmCounters;
import dev.cleave.enclave.tpm.TpmRoot;
import dev.cleave.internal.platform.Counters;
import dev.cleave.internal.platform.FileRoot;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.LocalPlatform;
import dev.cleave.internal.platform.Platform;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.internal.platform.Root;
import dev.cleave.internal.platform.StateFolder;
import java.io.IOException;
import java.nio.file.Path;

/** The {@link Keeper} of an enclave that is a process, as a companion. */
public final class KeeperProcess implements Keeper.Opener {
  private final String[] args;

  private KeeperProcess(String[] args) {
    this.args = args;
  }

  /** Takes the measurement, signer, product and security version, the state folder and the TPM. */
  public static void main(String[] args) throws IOException {
    ThisProcess.forbidInspection();
    Companion.begin(Companion.PLATFORM);
    Keeper.serve(new KeeperProcess(args));
    Linux.exit(0);
  }

  @Override
  public Platform open() throws IOException {
    boolean debug = Boolean.getBoolean(Main.DEBUG_PROPERTY);
    StateFolder folder = StateFolder.open(Path.of(args[4]));
    Root root =
        Boolean.getBoolean(Platforms.TPM_PROPERTY)
            ? TpmRoot.open(folder, args[5])
            : FileRoot.open(folder);
    return new LocalPlatform(
        new Identity("process", debug, args[0], args[1], args[2], Integer.parseInt(args[3])),
        root,
        folder,
        Boolean.getBoolean(Counters.PROPERTY) ? new TpmCounters(args[5]) : null);
  }
}
