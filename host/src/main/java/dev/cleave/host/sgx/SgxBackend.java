package dev.cleave.host.sgx;

import dev.cleave.host.Backend;
import dev.cleave.host.Launch;
import dev.cleave.host.child.EnclaveProcess;
import dev.cleave.host.child.RegionFile;
import dev.cleave.host.process.ProcessBackend;
import dev.cleave.internal.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the image's launcher, which becomes {@code gramine-sgx}. */
public final class SgxBackend implements Backend {
  /** The launcher's options. */
  public static final String OPTIONS = "gramine.options";

  /** The SIGSTRUCT, in an image that was signed. */
  public static final String SIGNATURE = "gramine.sig";

  /** An empty file, in an image that shares no memory. */
  public static final String SERIAL = "serial";

  private static final String WITHOUT_SGX =
      "To try the image without SGX and its protection, set CLEAVE_GRAMINE=direct.";

  @Override
  public Running start(Launch launch, Check check) throws IOException {
    boolean direct = isDirect();
    Gramine gramine;
    try {
      gramine = Gramine.find(direct ? Gramine.DIRECT : Gramine.SGX);
    } catch (IOException e) {
      throw new IOException(e.getMessage() + ". " + Gramine.INSTALL, e);
    }
    if (direct) {
      System.err.println(
          "cleave: warning: insecure: the enclave runs on gramine-direct, without SGX. This user"
              + " and root can read its secrets.");
    } else {
      requireSgx(launch);
    }
    StateService state = new StateService(launch.state(), direct, launch.identity());
    boolean serial = launch.listing().hashes().containsKey(SERIAL);
    RegionFile region = RegionFile.create();
    try {
      Path image = launch.image();
      List<String> command = new ArrayList<>();
      command.add(image.resolve("runtime/bin/java").toString());
      command.add("@" + OPTIONS);
      command.add(gramine.command().toString());
      command.add(gramine.libraryOs().toString());
      if (serial) {
        region.unlink();
      } else {
        command.add(region.path().toString());
      }
      ProcessBuilder builder = new ProcessBuilder(command).directory(image.toFile());
      builder.environment().clear();
      builder.environment().put("LC_CTYPE", "C.UTF-8");
      check.await();
      EnclaveProcess process = ProcessBackend.launch(image, builder, region);
      return new GramineProcess(process, serial, state);
    } catch (IOException e) {
      region.unlink();
      throw e;
    }
  }

  private static boolean isDirect() throws IOException {
    String chosen = Settings.get("gramine").strip();
    if (chosen.equals("direct")) {
      Settings.forbidInProduction("gramine-direct");
      return true;
    }
    if (!chosen.isEmpty() && !chosen.equals("sgx")) {
      throw new IOException("CLEAVE_GRAMINE is \"" + chosen + "\". Set it to sgx or direct.");
    }
    return false;
  }

  /** Names all that is missing at once. */
  private static void requireSgx(Launch launch) throws IOException {
    List<String> missing = new ArrayList<>();
    if (!launch.listing().hashes().containsKey(SIGNATURE)) {
      missing.add("The image is not signed. Set key under [sgx] in cleave.toml, and build again.");
    }
    for (SgxMachine.Need need : SgxMachine.current().needs()) {
      if (!need.fix().isEmpty()) {
        missing.add(need.subject() + ": " + need.state() + ". " + need.fix());
      }
    }
    if (!missing.isEmpty()) {
      throw new IOException(String.join(" ", missing) + " " + WITHOUT_SGX);
    }
  }
}
