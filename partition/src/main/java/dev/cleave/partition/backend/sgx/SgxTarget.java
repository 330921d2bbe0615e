package dev.cleave.partition.backend.sgx;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Mirror;
import dev.cleave.enclave.net.BrokerClient;
import dev.cleave.enclave.sgx.GramineLauncher;
import dev.cleave.enclave.sgx.GramineMain;
import dev.cleave.enclave.sgx.SgxPlatform;
import dev.cleave.host.Backend;
import dev.cleave.host.child.Executable;
import dev.cleave.host.sgx.Gramine;
import dev.cleave.host.sgx.SgxBackend;
import dev.cleave.host.sgx.SgxMachine;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.TomlKeys;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.doctor.Doctor;
import dev.cleave.partition.doctor.Finding;
import dev.cleave.partition.link.JvmTarget;
import dev.cleave.partition.link.SystemLibraries;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Shredded;
import dev.cleave.store.internal.disk.LockedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A JVM of its own on Gramine, in an SGX enclave. */
public final class SgxTarget extends JvmTarget {
  private final SgxSettings settings;

  public SgxTarget() {
    this(SgxSettings.DEFAULT);
  }

  private SgxTarget(SgxSettings settings) {
    this.settings = settings;
  }

  @Override
  public String name() {
    return "sgx";
  }

  @Override
  public Class<? extends Backend> backend() {
    return SgxBackend.class;
  }

  @Override
  public Target configured(TomlKeys table) {
    return new SgxTarget(SgxSettings.read(table));
  }

  @Override
  public List<Path> inputs() {
    List<Path> inputs = new ArrayList<>();
    settings.libc().ifPresent(folder -> inputs.add(folder.resolve("libc.so.6")));
    settings
        .key()
        .map(Signer::with)
        .ifPresent(signer -> inputs.addAll(List.of(signer.key(), signer.libraryOs())));
    return inputs;
  }

  @Override
  public void check(Config config, Jdk jdk) {
    super.check(config, jdk);
    if (!Executable.thisProcessor().equals("x64")) {
      throw new BuildFailure(
          "--backend sgx",
          "SGX is part of x86-64 processors, and the image takes its C library from this machine",
          "Build on Linux for x86-64.");
    }
    SystemLibraries.require(jdk, name());
    Mounts.check(config.grants());
    settings.key().ifPresent(Signer::with);
    if (settings.libc().isPresent() && !Files.exists(settings.libc().get().resolve("libc.so.6"))) {
      throw new BuildFailure(
          "libc under [sgx]",
          settings.libc().get() + " has no libc.so.6",
          "Name the folder runtime/glibc of Gramine's installation.");
    }
  }

  @Override
  public List<Finding> examine() {
    List<Finding> findings = new ArrayList<>();
    try {
      findings.add(Finding.good("Gramine", Gramine.find(Gramine.SGX).command().toString()));
    } catch (IOException e) {
      findings.add(new Finding("Gramine", String.valueOf(e.getMessage()), Gramine.INSTALL));
    }
    SgxMachine.current()
        .needs()
        .forEach(need -> findings.add(new Finding(need.subject(), need.state(), need.fix())));
    // The launcher is a JVM like that of the process back end, and uses no seccomp.
    Doctor.process().stream()
        .filter(finding -> !finding.isGood() && !finding.subject().equals("seccomp"))
        .forEach(findings::add);
    return findings;
  }

  @Override
  public List<Class<?>> starts(Config config, Plan plan) {
    return config.grants().has(Grants.Kind.CONNECT)
        ? List.of(GramineLauncher.class, GramineMain.class, BrokerClient.class)
        : List.of(GramineLauncher.class, GramineMain.class);
  }

  @Override
  public List<String> untraced() {
    return List.of(GramineMain.class.getPackageName(), Mirror.class.getPackageName());
  }

  @Override
  public Map<String, String> properties(Config config, Plan plan) {
    Map<String, String> properties = new TreeMap<>(super.properties(config, plan));
    properties.put(GramineMain.SERIAL_PROPERTY, String.valueOf(settings.serial()));
    properties.put(Channel.WORD_BY_WORD_PROPERTY, String.valueOf(!settings.serial()));
    settings.product().ifPresent(product -> properties.put(SgxPlatform.PRODUCT_PROPERTY, product));
    properties.put(SgxPlatform.VERSION_PROPERTY, String.valueOf(settings.version()));
    if (plan.reachesInside(LockedFile.class)) {
      properties.put(LockedFile.UNMAPPED_PROPERTY, "true");
      properties.put(GramineLauncher.EXCLUSIVE_PROPERTY, "true");
    }
    return properties;
  }

  @Override
  public List<Kept> complete(
      Path image,
      Config config,
      Plan plan,
      Jdk jdk,
      Shredded shredded,
      Cache cache,
      Consumer<String> progress)
      throws IOException {
    List<Kept> generated = link(image, config, jdk, shredded, cache, progress);
    writeOptions(image.resolve(SgxBackend.OPTIONS), SMALL, GramineLauncher.class, config, plan);
    List<String> enclave = options(enclaveOptions(config, shredded), config, plan);
    enclave.add("-XX:ReservedCodeCacheSize=" + Sizes.CODE_CACHE_BYTES);
    enclave.add("-XX:CompressedClassSpaceSize=" + Sizes.CLASS_SPACE_BYTES);
    enclave.add(GramineMain.class.getName());
    Files.write(image.resolve(Manifest.JVM_OPTIONS), enclave);
    if (settings.serial()) {
      Files.createFile(image.resolve(SgxBackend.SERIAL));
    }
    SystemFiles.write(image, settings.libc());
    Optional<Signer> signer = settings.key().map(Signer::with);
    Files.writeString(
        image.resolve(Manifest.FILE),
        Manifest.of(
            image, config, heap(config, shredded), settings, signer.map(Signer::libraryOs)));
    if (signer.isPresent()) {
      signer.get().sign(image);
    }
    progress.accept(
        Signer.measurement(image)
            .map(
                hash ->
                    "Signed for SGX, with MRENCLAVE "
                        + hash
                        + " and ISVPRODID "
                        + settings.productNumber())
            .orElse(
                "Not signed, so it runs only with CLEAVE_GRAMINE=direct. For SGX, set key under"
                    + " [sgx] in cleave.toml"));
    return generated;
  }

  /** An image that is not signed runs only without SGX, where evidence has Cleave's measurement. */
  @Override
  public Optional<String> policy(Path image) throws IOException {
    return Signer.measurement(image)
        .map(hash -> "backends = [\"sgx\"]\nmeasurements = [\"" + hash + "\"] # MRENCLAVE\n");
  }
}
