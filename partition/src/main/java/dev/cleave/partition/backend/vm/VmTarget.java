package dev.cleave.partition.backend.vm;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.channel.Mirror;
import dev.cleave.boundary.vm.Share;
import dev.cleave.enclave.Descriptors;
import dev.cleave.enclave.Main;
import dev.cleave.enclave.net.BrokerClient;
import dev.cleave.enclave.vm.Steward;
import dev.cleave.host.Backend;
import dev.cleave.host.vm.Hardware;
import dev.cleave.host.vm.VmBackend;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.TomlKeys;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.doctor.Finding;
import dev.cleave.partition.link.JvmTarget;
import dev.cleave.partition.link.SystemLibraries;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Shredded;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A virtual machine: a kernel, and an initramfs with the JVM and nothing else. */
public final class VmTarget extends JvmTarget {
  private final VmSettings settings;

  public VmTarget() {
    this(VmSettings.DEFAULTS);
  }

  private VmTarget(VmSettings settings) {
    this.settings = settings;
  }

  @Override
  public String name() {
    return "vm";
  }

  @Override
  public Class<? extends Backend> backend() {
    return VmBackend.class;
  }

  @Override
  public Target configured(TomlKeys table) {
    return new VmTarget(VmSettings.read(table));
  }

  @Override
  public List<Finding> examine() {
    return VmDoctor.examine(settings);
  }

  @Override
  public void check(Config config, Jdk jdk) {
    super.check(config, jdk);
    VmLimits.check(config, jdk);
    SystemLibraries.require(jdk, name());
    Kernel.find(settings.kernel());
  }

  @Override
  public List<Path> inputs() {
    List<Path> inputs = new ArrayList<>(List.of(Kernel.find(settings.kernel()).file()));
    try {
      inputs.add(settings.findFirmware());
    } catch (BuildFailure none) {
      // Only some images need it.
    }
    return inputs;
  }

  @Override
  public Optional<String> policy(Path image) throws IOException {
    return Prediction.of(image);
  }

  @Override
  public List<Class<?>> starts(Config config, Plan plan) {
    return config.grants().has(Grants.Kind.CONNECT)
        ? List.of(Steward.class, Main.class, BrokerClient.class)
        : List.of(Steward.class, Main.class);
  }

  @Override
  public List<String> untraced() {
    return List.of(Steward.class.getPackageName(), Mirror.class.getName());
  }

  @Override
  public Map<String, String> properties(Config config, Plan plan) {
    Map<String, String> properties = new TreeMap<>(super.properties(config, plan));
    properties.put(
        Descriptors.TRANSPORT_PROPERTY,
        settings.isShared() ? Descriptors.SHARED : Descriptors.SERIAL);
    if (!Share.of(config.grants()).isEmpty()) {
      properties.put(Steward.SHARES_PROPERTY, "true");
    }
    if (settings.hardware() != Hardware.NONE) {
      properties.put(Steward.CONFIDENTIAL_PROPERTY, "true");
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
    writeOptions(image.resolve("steward.options"), SMALL, Steward.class, config, plan);
    writeOptions(
        image.resolve("enclave.options"),
        enclaveOptions(config, shredded),
        Main.class,
        config,
        plan);
    Kernel kernel = Kernel.find(settings.kernel());
    GuestImage.write(image, kernel, settings, config, heap(config, shredded), plan.needsPlatform());
    // It refuses a kernel or firmware that would leave the guest unmeasured.
    policy(image);
    progress.accept("Packed the guest, with Linux " + kernel.version());
    return generated;
  }
}
